//! The tags and labels that the parser chooses among. The weights depend on their order.

/// Declares an enum whose variants have names, and count from 0.
macro_rules! named {
    ($(#[$attribute:meta])* $kind:ident: $($variant:ident $name:literal)*) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $kind { $($variant),* }

        impl $kind {
            pub const ALL: &[$kind] = &[$($kind::$variant),*];
            pub const COUNT: usize = $kind::ALL.len();

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

named! {
    /// A tag of the Penn Treebank. `None` stands where there is no word, or no tag yet.
    #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
    #[rkyv(archived = StoredTag)] // The derive has an `ArchivedTag` of its own.
    Tag: None "XX" Cc "CC" Cd "CD" Dt "DT" Ex "EX" Fw "FW" In "IN" Jj "JJ" Jjr "JJR" Jjs "JJS"
    Ls "LS" Md "MD" Nn "NN" Nns "NNS" Nnp "NNP" Nnps "NNPS" Pdt "PDT" Pos "POS" Prp "PRP"
    PrpS "PRP$" Rb "RB" Rbr "RBR" Rbs "RBS" Rp "RP" Sym "SYM" To "TO" Uh "UH" Vb "VB" Vbd "VBD"
    Vbg "VBG" Vbn "VBN" Vbp "VBP" Vbz "VBZ" Wdt "WDT" Wp "WP" WpS "WP$" Wrb "WRB" Afx "AFX"
    Dollar "$" Hyph "HYPH" Comma "," Colon ":" Stop "." Lrb "-LRB-" Rrb "-RRB-" OpenQuote "``"
    CloseQuote "''"
}

named! {
    /// A dependency label of ClearNLP.
    Label: Root "root" Acl "acl" Acomp "acomp" Advcl "advcl" Advmod "advmod" Agent "agent"
    Amod "amod" Appos "appos" Attr "attr" Aux "aux" Auxpass "auxpass" Case "case" Cc "cc"
    Ccomp "ccomp" Compound "compound" Conj "conj" Csubj "csubj" Csubjpass "csubjpass"
    Dative "dative" Dep "dep" Det "det" Dobj "dobj" Expl "expl" Intj "intj" Mark "mark" Meta "meta"
    Neg "neg" Nmod "nmod" Npadvmod "npadvmod" Nsubj "nsubj" Nsubjpass "nsubjpass" Nummod "nummod"
    Oprd "oprd" Parataxis "parataxis" Pcomp "pcomp" Pobj "pobj" Poss "poss" Preconj "preconj"
    Predet "predet" Prep "prep" Prt "prt" Punct "punct" Quantmod "quantmod" Relcl "relcl"
    Xcomp "xcomp"
}

impl Tag {
    pub fn is_noun(self) -> bool {
        (Tag::Nn..=Tag::Nnps).contains(&self)
    }

    pub fn is_verb(self) -> bool {
        (Tag::Vb..=Tag::Vbz).contains(&self)
    }

    /// One of six bits, for the distinctions that a tagger finds hardest.
    #[cfg(feature = "train")]
    pub fn word_class(self) -> u8 {
        match self {
            Tag::Nn | Tag::Nns | Tag::Nnp | Tag::Nnps => 1,
            Tag::Vb | Tag::Vbp | Tag::Vbz => 2,
            Tag::Vbd | Tag::Vbg | Tag::Vbn => 4,
            Tag::Jj | Tag::Jjr | Tag::Jjs => 8,
            Tag::Rb | Tag::Rbr | Tag::Rbs | Tag::Rp => 16,
            _ => 32,
        }
    }

    /// The universal tag of a word with this tag and that label.
    pub fn universal(self, label: Label) -> &'static str {
        match self {
            Tag::Nn | Tag::Nns => "NOUN",
            Tag::Nnp | Tag::Nnps => "PROPN",
            Tag::Md => "AUX",
            Tag::Vb | Tag::Vbd | Tag::Vbg | Tag::Vbn | Tag::Vbp | Tag::Vbz
                if matches!(label, Label::Aux | Label::Auxpass) =>
            {
                "AUX"
            }
            Tag::Vb | Tag::Vbd | Tag::Vbg | Tag::Vbn | Tag::Vbp | Tag::Vbz => "VERB",
            Tag::Jj | Tag::Jjr | Tag::Jjs | Tag::Afx => "ADJ",
            Tag::Rb | Tag::Rbr | Tag::Rbs | Tag::Wrb => "ADV",
            Tag::In if label == Label::Mark => "SCONJ",
            Tag::In | Tag::Rp => "ADP",
            Tag::Cc => "CCONJ",
            Tag::Cd => "NUM",
            Tag::Wdt if label != Label::Det => "PRON",
            Tag::Dt | Tag::Pdt | Tag::Wdt => "DET",
            Tag::Ex | Tag::Prp | Tag::PrpS | Tag::Wp | Tag::WpS => "PRON",
            Tag::Pos | Tag::To => "PART",
            Tag::Uh => "INTJ",
            Tag::Sym | Tag::Dollar => "SYM",
            Tag::Hyph
            | Tag::Comma
            | Tag::Colon
            | Tag::Stop
            | Tag::Lrb
            | Tag::Rrb
            | Tag::OpenQuote
            | Tag::CloseQuote => "PUNCT",
            Tag::None | Tag::Fw | Tag::Ls => "X",
        }
    }
}
