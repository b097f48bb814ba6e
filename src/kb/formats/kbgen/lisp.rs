//! The parenthesised lists of KBGen's files.

use crate::input::Fault;

/// Far above the three levels that the format uses.
const MAX_DEPTH: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Expression<'t> {
    /// A symbol, bare or between bars.
    Symbol(&'t str),
    /// Text between double quotes.
    Text(&'t str),
    /// The line that it opens on, and its items.
    List(u64, Vec<Expression<'t>>),
}

/// The expressions of `text`.
pub fn parse(text: &str) -> Result<Vec<Expression<'_>>, Fault> {
    let mut open: Vec<(u64, Vec<Expression>)> = Vec::new();
    let mut items = Vec::new();
    let (mut rest, mut line) = (text, 1);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '(' if open.len() == MAX_DEPTH => {
                return Err(Fault::new(
                    line,
                    format!("lists are nested more than {MAX_DEPTH} deep; close the earlier ones"),
                ));
            }
            '(' => {
                open.push((line, std::mem::take(&mut items)));
                1
            }
            ')' => {
                let (start, outer) = open
                    .pop()
                    .ok_or_else(|| Fault::new(line, "this \")\" closes nothing; take it out"))?;
                let list = Expression::List(start, std::mem::replace(&mut items, outer));
                items.push(list);
                1
            }
            ';' => rest.find('\n').unwrap_or(rest.len()),
            '|' | '"' => {
                let inner = quoted(&rest[1..], first).ok_or_else(|| {
                    Fault::new(line, format!("the closing {first} is missing on this line; add it"))
                })?;
                items.push(if first == '|' {
                    Expression::Symbol(inner)
                } else {
                    Expression::Text(inner)
                });
                inner.len() + 2
            }
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                let length = rest
                    .find(|c: char| c.is_whitespace() || "()|\";".contains(c))
                    .unwrap_or(rest.len());
                items.push(Expression::Symbol(&rest[..length]));
                length
            }
        };
        line += u64::from(first == '\n');
        rest = &rest[length..];
    }
    match open.pop() {
        Some((start, _)) => Err(Fault::new(
            line,
            format!(
                "\")\" is missing for the list opened on line {start}; the file may be cut off"
            ),
        )),
        None => Ok(items),
    }
}

/// The text before the first `mark` that no backslash escapes, if that is on the same line.
fn quoted(text: &str, mark: char) -> Option<&str> {
    let mut escaped = false;
    let end = text.find(|c| {
        let ends = c == '\n' || c == mark && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    })?;
    text[end..].starts_with(mark).then_some(&text[..end])
}

#[cfg(test)]
mod tests {
    use super::Expression::*;
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn bars_quotes_and_comments_are_read() {
        let expected = List(2, vec![Symbol(":K"), Symbol("a (b)"), Text("c \\\" ;")]);
        assert_eq!(parse("; (\n(:K |a (b)| \"c \\\" ;\")").unwrap(), [expected]);
    }

    #[test]
    fn a_cut_off_file_names_the_open_list() {
        let Fault { line, cause } = parse("(a\n (b\n c").unwrap_err();
        assert_eq!(line, 3);
        assert!(cause.contains("opened on line 2"), "{cause}");
    }

    fn written(expression: &Expression) -> String {
        match expression {
            Symbol(symbol) => format!("|{symbol}|"),
            Text(text) => format!("\"{text}\""),
            List(_, items) => format!("({})", items.iter().map(written).collect::<String>()),
        }
    }

    fn expressions() -> impl Strategy<Value = String> {
        let atom = prop_oneof![r#"\|([^|\\\n]|\\[|\\]){0,5}\|"#, r#""([^"\\\n]|\\["\\]){0,5}""#];
        atom.prop_recursive(5, 20, 4, |inner| {
            prop::collection::vec(inner, 0..4).prop_map(|items| format!("({})", items.concat()))
        })
    }

    proptest! {
        #[test]
        fn an_expression_is_written_back_as_it_was_read(text in expressions()) {
            prop_assert_eq!(parse(&text).unwrap().iter().map(written).collect::<String>(), text);
        }

        #[test]
        fn any_text_is_read_or_refused_at_one_of_its_lines(text in "[()|\";\\\\ \naé]{0,40}") {
            if let Err(Fault { line, .. }) = parse(&text) {
                prop_assert!((1..=text.split('\n').count() as u64).contains(&line));
            }
        }
    }
}
