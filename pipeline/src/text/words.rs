//! The word lists of the splitter and the readers.

use std::sync::OnceLock;

use foldhash::HashSet;

/// Words with white space between them, made into a set when first asked for.
pub struct Words(&'static str, OnceLock<HashSet<&'static [u8]>>);

impl Words {
    const fn new(words: &'static str) -> Words {
        Words(words, OnceLock::new())
    }

    pub fn has(&self, word: impl AsRef<[u8]>) -> bool {
        let set = self.1.get_or_init(|| self.0.split_whitespace().map(str::as_bytes).collect());
        set.contains(word.as_ref())
    }

    /// For a list in lower case.
    pub fn has_in_any_case(&self, word: &str) -> bool {
        let mut longest = [0; 16];
        longest.get_mut(..word.len()).is_some_and(|lower| {
            lower.copy_from_slice(word.as_bytes());
            lower.make_ascii_lowercase();
            self.has(lower)
        })
    }
}

/// Abbreviations that lead on to something, and so never end a sentence. Case counts: "ca." is
/// circa, but "Ca." is calcium at the end of a sentence.
pub static LEADING: Words = Words::new(
    "e.g E.g eg i.e I.e ie cf Cf c.f vs Vs v.s viz ca approx Approx appr incl esp Dr Drs Prof Profs \
     Mr Mrs Ms St Mt Fig Figs FIG Suppl suppl Supp Eq Eqs Eqn Eqns eq eqs eqn Ref Refs \
     Tab Sect Cat Natl Acad",
);

/// Abbreviations that lead on to a number or a code, but are also words that may end a sentence.
pub static NUMBERING: Words = Words::new(
    "no nos nr fig figs ref refs vol p pp ch chap chr sec cat acc lot exp expt ver v ed art pt pos \
     tab jan feb mar apr jun jul aug sep sept oct nov dec",
);

/// Abbreviations that end a sentence if a capitalised word follows.
pub static TRAILING: Words = Words::new(
    "al etc resp sp spp ssp subsp var cv pv bv nov gen comb str aff syn fam sect wt mol vol conc \
     temp max min sec hr hrs yr yrs mo wk ft lb oz sq diam av avg est ed eds ibid unpubl pers comm \
     obs ip iv sc im po",
);

/// Abbreviations that stand inside names, so that a capital after them proves nothing.
pub static IN_NAMES: Words = Words::new(
    "Inc Ltd Co Corp Pty Bros Jr Sr Univ Dept Inst Lab Labs Ph.D Proc Sci Biol Chem Biochem Biophys \
     Mol Med Res Rev Am Soc Int Eur Theor Physiol Immunol Clin Exp Genet Staph \
     Strep Calif Mass",
);

/// Words that are capitalised only at the start of a sentence.
pub static OPENERS: Words = Words::new(
    "A An The This These That Those There It Its We Our They Their He She I In On At By For From To \
     Of With Within Without After Before During Since When Where While Whereas Although Though \
     Because If As But And Or However Thus Therefore Hence Moreover Furthermore Further Also \
     Additionally Finally First Second Next Then Here Both Each All Some Most Many Several Such No \
     One Two Three Among Using Based Given Despite Similarly Interestingly Together Overall Recently \
     Briefly Note Only Other Under Upon What Which How Why Yet Nevertheless Consequently Results",
);

/// Words after which a single capital is somebody's initial, and not as in "vitamin D".
pub static BEFORE_INITIALS: Words = Words::new("by from to thank thanks with");

/// Words that cannot end a sentence or a heading, so that a line which ends in one goes on.
pub static DANGLING: Words =
    Words::new("a an the of and or but in on at by for from to with as that than is are was were");

/// Words that only introduce a citation: "(reviewed in [1])".
pub static CITING_WORDS: Words = Words::new(
    "see also e g i eg cf ref refs reference references review reviews reviewed in by for a an and \
     example examples instance recent therein as described details but from adapted p pp",
);

/// Last words that make no sense without the citation after them.
pub static LEADING_IN: Words = Words::new("see in by from ref. refs.");

/// Words that a citation may be the object of where nothing but punctuation follows it.
pub static PREPOSITIONS: Words = Words::new("of to with on for than following per");

/// Common words of English that few other languages have.
pub static ENGLISH_FUNCTION_WORDS: Words = Words::new(
    "the of and to is that for with were are be by this from which it its not has have been these \
     their than into",
);

/// Common words of other languages in the Latin alphabet, which English lacks.
pub static OTHER_FUNCTION_WORDS: Words = Words::new(
    "de del la las el los que y con por le les des du et une est der die das und ist mit von da dos em \
     di il che della het een och og dan yang ve bir się jest",
);

/// The words of a list of authors that are not capitalised.
pub static NAME_PARTICLES: Words =
    Words::new("et al al. and & van von der den de of for del da di le la");

/// The headings of a list of references.
pub static REFERENCE_HEADINGS: [&str; 5] =
    ["references", "reference list", "references and notes", "literature cited", "bibliography"];
