//! Everything that has been released still compiles and works for its users.
//!
//! A function is held to its signature by a pointer to it, or by a call where it is generic. A change
//! that needs an edit here breaks users.

use std::error::Error;
use std::ffi::OsStr;
use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use framewright_core::case::{self, Attribute, Case, Record, Value};
use framewright_core::store::{self, Section, Store, StoreError, Writer};
use framewright_core::{Frame, Head, Slot, SlotSet, fold, paths};
use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::{BoxedError, Failure};
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Archived, Deserialize, Serialize};

/// Compiles only if each of the types has all of the traits.
macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

/// Stores a value as a user's own section would, and reads it back.
fn stored<T>(value: &T) -> T
where
    T: Archive + for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Failure>>,
    T::Archived:
        for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, HighDeserializer<Failure>>,
{
    rkyv::from_bytes(&rkyv::to_bytes(value).unwrap()).unwrap()
}

#[test]
fn types_keep_their_traits() {
    implement!(Slot, SlotSet, Head, Frame, Attribute, case::Kind => Copy + Debug + Ord + Hash);
    implement!(Value, store::Kind => Copy + Debug + Eq);
    implement!(Case => Copy + Debug);
    implement!(Record => Copy);
    implement!(Slot, Frame => Display);
    implement!(SlotSet => Default + FromIterator<Slot>);
    implement!(StoreError => Error + Send + Sync + Unpin + 'static);
    implement!(
        Slot, SlotSet, Head, Frame, Attribute, case::Kind, Value, Case, Record, store::Kind, Store, Writer
        => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    );
}

#[test]
fn slots_keep_their_codes_and_names() {
    #[rustfmt::skip]
    let released = [
        (Slot::Nsubj, "nsubj"), (Slot::Nsubjpass, "nsubjpass"),
        (Slot::Auxpass, "auxpass"), (Slot::Amod, "amod"),
        (Slot::Dobj, "dobj"), (Slot::Agent, "agent"),
        (Slot::PrepOf, "prep_of"), (Slot::PrepFrom, "prep_from"),
        (Slot::PrepOutOf, "prep_out_of"), (Slot::PrepAwayFrom, "prep_away_from"),
        (Slot::PrepTo, "prep_to"), (Slot::PrepInto, "prep_into"),
        (Slot::PrepToward, "prep_toward"), (Slot::PrepTowards, "prep_towards"),
        (Slot::PrepAcross, "prep_across"), (Slot::PrepAlong, "prep_along"),
        (Slot::PrepDown, "prep_down"), (Slot::PrepThrough, "prep_through"),
        (Slot::PrepVia, "prep_via"), (Slot::PrepWith, "prep_with"),
        (Slot::PrepFor, "prep_for"), (Slot::PrepAt, "prep_at"),
        (Slot::PrepIn, "prep_in"), (Slot::PrepInside, "prep_inside"),
        (Slot::XcompUsing, "xcomp_using"), (Slot::VmodUsing, "vmod_using"),
        (Slot::VmodCreating, "vmod_creating"), (Slot::VmodForming, "vmod_forming"),
        (Slot::VmodProducing, "vmod_producing"), (Slot::VmodResulting, "vmod_resulting"),
        (Slot::PrepOn, "prep_on"), (Slot::PrepOnto, "prep_onto"),
        (Slot::PrepBy, "prep_by"), (Slot::PrepWithin, "prep_within"),
        (Slot::PrepBetween, "prep_between"), (Slot::PrepAmong, "prep_among"),
        (Slot::PrepAs, "prep_as"), (Slot::PrepAgainst, "prep_against"),
        (Slot::PrepOver, "prep_over"), (Slot::PrepUnder, "prep_under"),
        (Slot::PrepUpon, "prep_upon"), (Slot::PrepAround, "prep_around"),
        (Slot::PrepNear, "prep_near"), (Slot::PrepOutside, "prep_outside"),
        (Slot::PrepDuring, "prep_during"), (Slot::PrepAfter, "prep_after"),
        (Slot::PrepBefore, "prep_before"), (Slot::PrepWithout, "prep_without"),
        (Slot::PrepAbout, "prep_about"), (Slot::Compound, "compound"),
        (Slot::Complement, "comp"), (Slot::Modifier, "modifier"),
    ];
    for ((slot, name), code) in released.into_iter().zip(1..) {
        assert_eq!((slot as u8, slot.name(), Slot::from_name(name)), (code, name, Some(slot)));
        assert_eq!(stored(&slot), slot);
    }
    const _: (&[Slot], usize) = (Slot::ALL, Slot::CODES);
    let _: fn(Slot) -> &'static str = Slot::name;
    let _: fn(&str) -> Option<Slot> = Slot::from_name;
    let _: fn(&[u8]) -> Option<Slot> = Slot::of_preposition;
    let _: [fn(Slot) -> bool; 3] =
        [Slot::is_in_paper, Slot::is_prepositional, Slot::is_participial];
    let _: fn(Slot) -> Slot = Slot::voice_neutral;
    let _ = |archived: &Archived<Slot>| Slot::from(archived);
}

#[test]
fn frames_are_built_and_taken_apart() {
    const _: usize = Frame::MAX_SLOTS;
    let frame: Option<Frame> = Frame::new([Slot::Nsubj], Head::Verb, vec![Slot::Dobj]);
    let frame = frame.unwrap();
    assert_eq!((frame.to_string().as_str(), stored(&frame)), ("nsubj,VB,dobj", frame));
    // The iterators outlive their frame.
    let (before, slots, arguments) = {
        let own = frame;
        (own.before(), own.slots(), own.arguments())
    };
    assert!(before.eq([Slot::Nsubj]));
    assert!(slots.eq([Slot::Nsubj, Slot::Dobj]) && arguments.eq([Slot::Nsubj, Slot::Dobj]));
    let _: fn(&Frame) -> Head = Frame::head;
    let _: fn(&Frame) -> usize = Frame::arity;
    let _: fn(&Frame) -> Frame = Frame::in_paper;
    let _ = |archived: &Archived<Frame>| Frame::from(archived);

    let _: fn(Head) -> &'static str = Head::name;
    let _ = |head: Head| match head {
        Head::Verb | Head::Noun => {}
    };
    assert_eq!([Head::Verb as u8, Head::Noun as u8], [62, 63]);
}

#[test]
fn sets_of_slots_work_in_constants() {
    const SUBJECT: SlotSet = SlotSet::of(&[Slot::Nsubj]);
    const BOTH: SlotSet = SUBJECT.with(Slot::Dobj);
    const OBJECT: SlotSet = BOTH.without(SUBJECT);
    const ANSWERS: [bool; 4] =
        [BOTH.has(Slot::Dobj), BOTH.has_any(OBJECT), OBJECT.has_all(BOTH), BOTH.is_empty()];
    const LENGTH: usize = BOTH.len();
    assert_eq!((ANSWERS, LENGTH, stored(&BOTH)), ([true, true, false, false], 2, BOTH));
    assert!(OBJECT.iter().eq([Slot::Dobj]));
    let _ = |archived: &Archived<SlotSet>| SlotSet::from(archived);
}

#[test]
fn words_are_folded_and_names_of_files_are_judged() {
    let _: [fn(&str) -> String; 2] = [fold::fold, fold::term_key];
    let _: fn(&str, &mut String) = fold::fold_into;
    let _: fn(&str) -> bool = fold::keeps_case;
    let _: fn(&str) -> u64 = fold::hash;
    let _: fn(&OsStr) -> bool = paths::is_beside_data;
    let mut pieces = Vec::new();
    fold::for_each_piece("T-cell", &mut String::new(), |piece: &str| pieces.push(piece.to_owned()));
    assert_eq!(pieces, ["t", "cell"]);
}

#[test]
fn attributes_and_kinds_of_value_keep_their_codes() {
    const NAMED: [Attribute; 5] =
        [Attribute::ACTOR, Attribute::OBJECT, Attribute::THAT, Attribute::TO, Attribute::BY];
    assert_eq!(NAMED.map(Attribute::code), [0u8, 1, 2, 3, 9]);
    let _: fn(u8) -> Option<Attribute> = Attribute::from_code;
    let _: fn(&[u8]) -> Option<Attribute> = Attribute::of_preposition;
    let _: fn(&str) -> Option<Attribute> = Attribute::named;
    let _: fn(Slot) -> Option<Attribute> = Attribute::of_slot;
    let _: fn(Attribute) -> &'static str = Attribute::slot_name;
    let _: fn(Attribute) -> Option<String> = Attribute::introduction;
    let _: fn(Attribute) -> String = Attribute::name;
    let _: [fn(Attribute) -> bool; 2] = [Attribute::is_core, Attribute::has_object_control];

    use case::Kind::*;
    #[rustfmt::skip]
    let kinds = [
        Bare, Indefinite, Definite, Plural, Noun, Name, DefiniteName, Number, Quality, Pronoun,
        Gerund, Infinitive, BareInfinitive, Clause,
    ];
    for (kind, code) in kinds.into_iter().zip(*b"batsnNT#jpgivc") {
        assert_eq!((kind as u8, case::Kind::from_code(code)), (code, Some(kind)));
    }
    let _: fn(case::Kind) -> bool = case::Kind::is_nested;
}

#[test]
fn cases_borrow_only_their_text() {
    fn values<'t>(stored: &'t str) -> impl Iterator<Item = Value<'t>> {
        let Record { document, text, lines } = Record::parse(stored);
        Record { document, text, lines }.cases().flat_map(|case: Case<'t>| case.values())
    }
    fn fields(line: &str) -> Option<(&str, &str, bool, bool)> {
        let Case { verb, form, is_passive, has_lemma, .. } = Case::parse(line)?;
        Some((verb, form, is_passive, has_lemma))
    }
    assert_eq!((values("").count(), fields("")), (0, None));
    let _ = Value { attribute: Attribute::ACTOR, kind: case::Kind::Bare, words: "water" };
    let _: fn(Attribute, case::Kind, &mut Vec<u8>) = Value::begin;
    let _: fn(bool, bool, &mut Vec<u8>) = Case::begin;
    let _: [fn(&Case<'static>) -> String; 2] = [Case::lex, Case::template];
}

#[derive(Debug, PartialEq, Archive, Serialize, Deserialize)]
struct Numbers(Vec<u32>);

impl Section for Numbers {
    const NAME: &'static str = "numbers";
}

/// A user's generic code, which states the released bounds and no others.
fn write_and_read<T>(path: &Path, section: &T) -> Result<T, StoreError>
where
    T: Section + for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, BoxedError>>,
    T::Archived:
        for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, HighDeserializer<Failure>>,
{
    let mut writer = Writer::new(path, store::Kind::Model)?;
    writer.add(section)?;
    let fingerprint = writer.fingerprint();
    writer.finish()?;
    let store = Store::open(path, store::Kind::Model)?;
    assert_eq!((store.fingerprint(), store.version()), (fingerprint, store::VERSION));
    assert!(is_listed::<T>(&store) && in_place::<T>(&store)?.1.is_some());
    store.load::<T>()
}

fn is_listed<T: Section>(store: &Store) -> bool {
    let checksum: Option<u64> = store.checksum::<T>();
    store.has::<T>() && checksum.is_some()
}

fn in_place<T>(store: &Store) -> Result<(&T::Archived, Option<&T::Archived>), StoreError>
where
    T: Section,
    T::Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>,
{
    Ok((store.section::<T>()?, store.optional_section::<T>()?))
}

#[test]
fn a_users_section_is_stored() {
    let (folder, numbers) = (tempfile::tempdir().unwrap(), Numbers(vec![1, 2, 3]));
    assert_eq!(write_and_read(&folder.path().join("model"), &numbers).unwrap(), numbers);

    const _: (u32, store::Kind) = (store::VERSION, store::Kind::Counts);
    let _: fn(&Path, store::Kind) -> Result<Store, StoreError> = Store::open;
    let _: fn(&Store) -> &Path = Store::path;
    let _: fn(&Store) -> u32 = Store::version;
    let _: fn(&Store) -> Result<(), StoreError> = Store::verify;
    let _: fn(&Store) -> u64 = Store::fingerprint;
    let _: fn(&Store, &str) -> StoreError = Store::malformed;
    let _: fn(&StoreError) -> &Path = StoreError::path;
    let _: fn(&Path, store::Kind) -> Result<Writer, StoreError> = Writer::new;
    let _: fn(&Path, store::Kind) -> Writer = Writer::without_check;
    let _: fn(&Writer) -> u64 = Writer::fingerprint;
    let _: fn(Writer) -> Result<(), StoreError> = Writer::finish;
}

#[test]
fn any_file_is_replaced_whole() -> io::Result<()> {
    let _: fn(&Path) -> io::Result<PathBuf> = store::target_of;
    let _: fn(&Path) = store::sweep;
    let (folder, text) = (tempfile::tempdir()?, String::from("whole"));
    let path = folder.path().join("file");
    store::replace(&path, |file: &mut File| file.write_all(&text.into_bytes()))?;
    assert_eq!(fs::read_to_string(path)?, "whole");
    Ok(())
}
