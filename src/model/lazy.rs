//! A section that is checked when it is first needed, and only then.

use std::sync::OnceLock;

use framewright_core::store::{Section, Store, StoreError};
use rkyv::api::high::HighValidator;
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;

pub struct LazySection<'m, T: Section> {
    store: &'m Store,
    checked: OnceLock<&'m T::Archived>,
}

impl<'m, T> LazySection<'m, T>
where
    T: Section,
    T::Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>,
{
    pub fn new(store: &'m Store) -> LazySection<'m, T> {
        LazySection { store, checked: OnceLock::new() }
    }

    pub fn get(&self) -> Result<&'m T::Archived, StoreError> {
        let section = self.checked.get().copied().map_or_else(|| self.store.section::<T>(), Ok)?;
        Ok(self.checked.get_or_init(|| section))
    }
}
