//! Writes a table as one section, or in pieces if it is large, so that no table has a limit.

use framewright_core::store::{BoundedSection, Section, Store, StoreError, Writer};
use rkyv::api::high::{HighDeserializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor;

/// Well below the limit of a section, and all that reading or writing a table needs beside the table.
const PIECE_BYTES: usize = if cfg!(test) { 1 << 10 } else { 256 << 20 };

/// A section that is mostly a list of rows.
pub trait Table: Section {
    type Row;

    fn rows(&mut self) -> &mut Vec<Self::Row>;

    /// About how many bytes a row holds outside itself.
    fn bytes(row: &Self::Row) -> usize;
}

/// The table is only borrowed, and stays as it is.
pub fn write_table<T: Table + BoundedSection>(
    table: &mut T,
    writer: &mut Writer,
) -> Result<(), StoreError> {
    let bytes = |row: &T::Row| size_of::<T::Row>() + T::bytes(row);
    if table.rows().iter().map(bytes).sum::<usize>() <= PIECE_BYTES {
        return writer.add_bounded(table);
    }
    let (mut written, mut filled) = (Vec::with_capacity(table.rows().len()), 0);
    let mut rows = std::mem::take(table.rows()).into_iter().peekable();
    while let Some(row) = rows.next() {
        filled += bytes(&row);
        table.rows().push(row);
        if filled >= PIECE_BYTES || rows.peek().is_none() {
            writer.add_piece(table)?;
            written.append(table.rows());
            filled = 0;
        }
    }
    *table.rows() = written;
    Ok(())
}

pub fn read_table<T>(store: &Store) -> Result<T, StoreError>
where
    T: Table,
    T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>
        + rkyv::Deserialize<T, HighDeserializer<rancor::Failure>>,
{
    let mut whole: Option<T> = None;
    store.each_piece::<T>(|piece| {
        let mut piece = rkyv::deserialize::<T, rancor::Failure>(piece).ok()?;
        match &mut whole {
            Some(whole) => whole.rows().append(piece.rows()),
            None => whole = Some(piece),
        }
        Some(())
    })?;
    whole.ok_or_else(|| store.malformed(T::NAME))
}
