//! The XML scanner gives back the tree that was written, wherever its window ends.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use quick_xml::escape::escape;

use crate::text::source::WINDOW_BYTES;
use crate::text::xml::{self, Token};
use crate::text::{TextError, scan};

/// Some XML, and its outline: `(name value|` for a start, `)` for an end, and the text between.
fn content() -> impl Strategy<Value = (String, String)> {
    let leaf = prop_oneof![
        "\\PC{0,20}".prop_map(|text| (escape(&text).into(), text)),
        "[a<>&é]{0,9}".prop_map(|text| (format!("<![CDATA[{text}]]>"), text)),
        "<!--[a<>'é]{0,9}-->|<\\?a [a<>]{0,5}\\?>".prop_map(|markup| (markup, String::new())),
    ];
    leaf.prop_recursive(5, 30, 4, |inner| {
        let parts =
            ("(m:)?", "[a-zé][a-z-]{0,20}", "[a/>\"=é ]{0,20}", "[ \r\n]?", vec(inner, 0..4));
        parts.prop_map(|(prefix, name, value, space, children)| {
            let (inside, outline): (String, String) = children.into_iter().unzip();
            let end = match &*inside {
                "" => "/>".into(),
                _ => format!(">{inside}</{prefix}{name}{space}>"),
            };
            (
                format!("<{prefix}{name} other=\"'>\"\nkey='{value}'{space}{end}"),
                format!("({name} {value}|{outline})"),
            )
        })
    })
}

fn outline(file: &str) -> Result<String, TextError> {
    let mut outline = String::new();
    xml::read(&mut file.as_bytes(), |xml| {
        while xml.depth() > 0 {
            match xml.next(|text| outline += text)? {
                Token::Open => {
                    let [name, value] =
                        [xml.name(), xml.attribute("key")].map(String::from_utf8_lossy);
                    outline += &format!("({name} {value}|");
                }
                Token::Close => outline.push(')'),
                Token::Text | Token::End => {}
            }
        }
        Ok(())
    })?;
    Ok(outline)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn a_tree_is_read_back((content, expected) in content(), edge in any::<Index>()) {
        let file = format!("<root>{content}</root>");
        let padding = " ".repeat(WINDOW_BYTES - edge.index(file.len()));
        let expected = expected + ")";
        prop_assert_eq!(&outline(&file)?, &expected);
        prop_assert_eq!(&outline(&(padding + &file))?, &expected);
    }

    #[test]
    fn searches_agree_with_plain_ones(bytes in vec(0..40u8, 0..70)) {
        let is_wanted = |byte: &u8| [1, 2].contains(byte);
        prop_assert_eq!(scan::find(&bytes, [1, 2]), bytes.iter().position(is_wanted));
        prop_assert_eq!(scan::rfind(&bytes, [1, 2]), bytes.iter().rposition(is_wanted));
    }
}
