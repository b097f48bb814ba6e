//! What is taken from an article, and what becomes of its markup.

use super::{ARTICLE, TextFormat, transcript};

/// The sentences of a paragraph, with bars between them. `{{1}}` stands for a link to a reference.
fn paragraph(markup: &str) -> String {
    let markup = markup.replace("{{", "<xref ref-type='bibr'>").replace("}}", "</xref>");
    let article = format!("<article><body><p>{markup}</p></body></article>");
    transcript(TextFormat::Jats, article).unwrap()[1..].join("|")
}

fn header(kind: &str, meta: &str) -> String {
    let front = format!("<front><article-meta>{meta}</article-meta></front>");
    let article = format!("<article article-type='{kind}'>{front}</article>");
    transcript(TextFormat::Jats, article).unwrap().remove(0)
}

#[test]
fn titles_abstracts_paragraphs_and_captions_are_taken() {
    let expected = [
        "# PMC123.2",
        "How E. coli moves ions",
        "Cells transport ions.",
        "p53 binds TNF-α and IL-1β.",
        "Results",
        "Pumps in E. coli export H2O.",
        "Channels release calcium (Fig. 2) into the cytosol.",
        "A channel",
        "Ions cross the membrane.",
        "Rates of transport.",
    ];
    assert_eq!(transcript(TextFormat::Jats, ARTICLE).unwrap(), expected);
    let article = &ARTICLE[ARTICLE.find("<article ").unwrap()..];
    let set = format!("<pmc-articleset>{article}{article}</pmc-articleset>");
    assert_eq!(transcript(TextFormat::Jats, set).unwrap(), [expected, expected].concat());
}

#[test]
fn citations_leave_nothing_behind() {
    for (markup, expected) in [
        ("Ions move [{{1}}, {{2}}–{{5}}], fast.", "Ions move, fast."),
        ("Ions move {{[1]}}, {{[2]}} fast.", "Ions move fast."),
        ("Ions move [{{1}}], [{{2}}-4].", "Ions move."),
        ("Ions move.<sup>{{1}}-3</sup>Cells grow.", "Ions move.|Cells grow."),
        ("Ions move{{<sup>1</sup>}}<sup>,</sup>{{<sup>2</sup>}} fast.", "Ions move fast."),
        ("Ions move ({{Smith 2001}}; {{Li 2002}}).", "Ions move."),
        ("Ions move (Smith and Li, {{2001}}; de Wit et al. {{2002a}}, {{b}}).", "Ions move."),
        ("Ions move (reviewed in [{{1}}]) fast.", "Ions move fast."),
        ("Ions move (for a survey of pumps see {{Li 2002}}).", "Ions move."),
        ("A protein (GFP, reviewed in [{{1}}]) glows.", "A protein (GFP) glows."),
        ("Ions move (Table 1; see {{Li 2002}}).", "Ions move (Table 1)."),
        ("Ions move ({{Li 2002}}; Table 1).", "Ions move (Table 1)."),
        ("As {{Li et al. (2002)}} and Wu ({{2003}}) say.", "As Li et al. and Wu say."),
        ("Ions<xref ref-type='fn'>a</xref> move<fn><p>A note.</p></fn>.", "Ions move."),
        ("See <ext-link>the atlas</ext-link> (<ext-link/>).", "See the atlas."),
    ] {
        assert_eq!(paragraph(markup), expected, "{markup}");
    }
}

#[test]
fn blocks_inside_a_paragraph_neither_glue_nor_scramble() {
    for (markup, expected) in [
        ("Two:<list><list-item><p>one</p></list-item></list>Done.", "Two:|one|Done."),
        ("It is<disp-formula>x=1</disp-formula>where x grows.", "It is where x grows."),
        ("It is<disp-formula>x=1.</disp-formula>Cells grow.", "It is|Cells grow."),
        ("Ions<boxed-text><p>A box.</p></boxed-text>move.", "Ions move.|A box."),
        (
            "Ions enter <fig><caption>A cell.</caption></fig> HeLa cells.",
            "Ions enter HeLa cells.|A cell.",
        ),
        ("Ions<break/>move.", "Ions move."),
    ] {
        assert_eq!(paragraph(markup), expected, "{markup}");
    }
}

#[test]
fn a_formula_is_read_once_and_without_its_preamble() {
    let tex = r"<tex-math>\documentclass[12pt]{minimal} \usepackage{amsmath}
        \begin{document}$$\upalpha _{2}$$\end{document}</tex-math>";
    let math =
        "<mml:math>\n<mml:msub> <mml:mi>α</mml:mi> <mml:mn>2</mml:mn> </mml:msub></mml:math>";
    for formula in [tex.into(), math.into(), [tex, math].concat(), [math, tex].concat()] {
        let formula = format!("<alternatives>{formula}<inline-graphic/></alternatives>");
        let markup = format!("The <inline-formula>{formula}</inline-formula>-chain.");
        assert_eq!(paragraph(&markup), "The α2-chain.");
    }
}

#[test]
fn characters_are_decoded_and_invisible_ones_go() {
    assert_eq!(paragraph("&Dgr;&#x3b1;&#946; &lt;&amp;lt; R&D"), "Δαβ << R&D");
    assert_eq!(
        paragraph("a&nbsp;\t\u{2028}b&shy;c\u{200b}d&unknown;e<![CDATA[<&gt;]]>"),
        "a bcd e<>"
    );
    let body = b"<article><body><p>\xc3\xa9 \x93caf\xe9\x94</p></body></article>";
    for (encoding, expected) in [("ISO-8859-1", "Ã© “café”"), ("UTF-16", "é “café”")] {
        let declaration = format!("<?xml version='1.0' encoding='{encoding}'?>");
        assert_eq!(
            transcript(TextFormat::Jats, [declaration.as_bytes(), body].concat()).unwrap()[1],
            expected
        );
    }
}

#[test]
fn declared_entities_are_not_expanded() {
    let article = "\u{feff}<!DOCTYPE article [<!ENTITY e SYSTEM 'Cargo.toml'>]>\
        <article><body><p>Ions&e;move.</p></body></article>";
    assert_eq!(transcript(TextFormat::Jats, article).unwrap(), ["# ", "Ions move."]);
}

#[test]
fn an_article_is_never_named_by_its_pmid() {
    let id = |kind, value| format!("<article-id pub-id-type='{kind}'>{value}</article-id>");
    assert_eq!(header("", &id("pmid", "7")), "# ");
    assert_eq!(header("", &(id("pmid", "7") + &id("doi", "10.1/x"))), "# doi:10.1/x");
    assert_eq!(header("", &(id("doi", "10.1/x") + &id("pmc", "12"))), "# PMC12");
    let version = "<article-version article-version-type='pmc-version'>3</article-version>";
    assert_eq!(header("", &(id("pmcaid", "12") + version)), "# PMC12.3");
}

#[test]
fn a_retracted_article_is_told_from_its_notice() {
    let link = |kind| {
        format!("<abstract>Text.</abstract><related-article related-article-type='{kind}'/>")
    };
    let title = "<title-group><article-title>RETRACTED: Ions</article-title></title-group>";
    assert_eq!(header("research-article", &link("retraction-forward")), "#  retracted");
    assert_eq!(header("research-article", title), "#  retracted");
    assert_eq!(header("retraction", title), "# ");
    assert_eq!(header("correction", &link("retracted-article")), "# ");
}

#[test]
fn a_paragraph_of_many_windows_loses_nothing() {
    let read = paragraph(&"Cells bind TNF-&alpha; and β-actin [{{1}}]. ".repeat(40_000));
    assert!(read == ["Cells bind TNF-α and β-actin."; 40_000].join("|"));
    let read = paragraph(&"Cells bind TNF-&alpha; and β-actin. ".repeat(40_000));
    assert!(read == ["Cells bind TNF-α and β-actin."; 40_000].join("|"));
}

#[test]
fn a_citation_that_is_an_object_leaves_a_word() {
    assert_eq!(
        paragraph(
            "Roots were cut as in [{{3}}]. In {{[4]}}, they were not. They agree with {{5}}. It is bound to{{6}} DNA."
        ),
        "Roots were cut as in REF.|In REF, they were not.|They agree with REF.|It is bound to DNA."
    );
}

#[test]
fn a_power_or_a_fraction_is_not_another_number() {
    for (markup, expected) in [
        ("10<sup>6</sup> CD4<sup>+</sup> cells per m<sup>2</sup>", "10^6 CD4+ cells per m2"),
        ("10<sup>−3</sup> M", "10^−3 M"),
        ("<math><msup><mn>2</mn> <mn>8</mn></msup></math> cells", "2^8 cells"),
        ("<math><mfrac><mn>1</mn><mn>4</mn></mfrac></math> left", "1/4 left"),
        ("<tex-math>10^{4}</tex-math> cells", "10^4 cells"),
    ] {
        assert_eq!(paragraph(markup), expected);
    }
}

#[test]
fn markup_that_was_escaped_twice_is_taken_off() {
    assert_eq!(
        paragraph(
            "In &lt;i&gt;Zea&lt;/i&gt;{{1}}, 10&lt;sup&gt;3&lt;/sup&gt; cells made O&lt;sub&gt;2&lt;/sub&gt; (p&amp;lt;0.1)."
        ),
        "In Zea, 10^3 cells made O2 (p<0.1)."
    );
    assert_eq!(paragraph("If a&lt;b&gt;c, R&amp;D; stops."), "If a<b>c, R&D; stops.");
}

#[test]
fn scanned_bodies_and_sections_at_the_back_are_read_but_no_definition_of_an_abbreviation() {
    let article = "<article><body><preformat preformat-type='pmc-ocr-text'>Gills take up\noxygen. Fish swim.</preformat>\
        <preformat>x = y</preformat><p>Cells cut <abbrev>DNA<def><p>an acid</p></def></abbrev> in two.</p></body>\
        <back><sec><p>We bred fish.</p></sec><sec sec-type='COI-statement'><p>None is known.</p></sec></back></article>";
    let expected =
        ["Gills take up oxygen.", "Fish swim.", "Cells cut DNA in two.", "We bred fish."];
    assert_eq!(transcript(TextFormat::Jats, article).unwrap()[1..], expected);
}
