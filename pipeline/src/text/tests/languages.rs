//! Text in other languages is left out and noted, and translations into English are read.

use super::{TextFormat, transcript};

const NOTE: &str = "# not all in English";

#[test]
fn of_an_article_in_another_language_the_english_parts_are_read_once() {
    let article = "<article xml:lang='de'><front><article-meta><title-group><article-title>Kiemen</article-title></title-group>\
        <abstract><p>Kiemen atmen.</p></abstract><trans-abstract xml:lang='en-GB'><p>Gills breathe.</p></trans-abstract>\
        </article-meta></front><body><p>Fische schwimmen.</p><p xml:lang='en'>Eels glide.</p><p>Aale gleiten.</p></body>\
        <sub-article article-type='translation' xml:lang='en'><front-stub><title-group><article-title>Gills</article-title>\
        </title-group><abstract><p>Gills breathe.</p></abstract></front-stub><body><p>Fish swim.</p></body></sub-article></article>";
    let expected = ["Gills breathe.", "Eels glide.", "Gills", "Fish swim.", NOTE];
    assert_eq!(transcript(TextFormat::Jats, article).unwrap()[1..], expected);
}

#[test]
fn an_english_article_loses_only_its_parts_in_other_languages() {
    let article = "<article><front><article-meta><abstract><p>Gills breathe.</p></abstract>\
        <trans-abstract xml:lang='fr'><p>Les branchies respirent.</p></trans-abstract></article-meta></front>\
        <body><p>Fish swim.</p></body></article><article><body><p>Eels glide.</p></body></article>";
    let expected = ["Gills breathe.", "Fish swim.", NOTE, "# ", "Eels glide."];
    assert_eq!(transcript(TextFormat::Jats, article).unwrap()[1..], expected);
}

#[test]
fn text_that_does_not_say_its_language_is_told_by_its_words() {
    let text = "Las branquias de los peces toman el oxígeno del agua y lo llevan a la sangre, que lo reparte por todo el cuerpo.\n\n\
        Gills take up oxygen.\n\nJosé Álvarez described de novo gill growth in García et al.\n";
    let expected = [
        "Gills take up oxygen.",
        "José Álvarez described de novo gill growth in García et al.",
        NOTE,
    ];
    assert_eq!(transcript(TextFormat::Plain, text).unwrap()[1..], expected);
}
