//! The parenthesised lists of KBGen's files.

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

/// The expressions of `text`. An error is a line and a cause.
pub fn parse(text: &str) -> Result<Vec<Expression<'_>>, (u64, String)> {
    let mut open: Vec<(u64, Vec<Expression>)> = Vec::new();
    let mut items = Vec::new();
    let (mut rest, mut line) = (text, 1);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '(' if open.len() == MAX_DEPTH => {
                return Err((line, format!("lists are nested more than {MAX_DEPTH} deep")));
            }
            '(' => {
                open.push((line, std::mem::take(&mut items)));
                1
            }
            ')' => {
                let (start, outer) = open
                    .pop()
                    .ok_or((line, "this \")\" closes nothing; take it out".to_owned()))?;
                let list = Expression::List(start, std::mem::replace(&mut items, outer));
                items.push(list);
                1
            }
            ';' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '|' | '"' => {
                let inner = quoted(&rest[1..], first)
                    .ok_or((line, format!("the closing {first} is missing on this line")))?;
                items.push(if first == '|' {
                    Expression::Symbol(inner)
                } else {
                    Expression::Text(inner)
                });
                inner.len() + 2
            }
            _ if first.is_whitespace() || first == '\u{feff}' => first.len_utf8(),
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
        Some((start, _)) => Err((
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
        let (line, cause) = parse("(a\n (b\n c").unwrap_err();
        assert_eq!(line, 3);
        assert!(cause.contains("opened on line 2"), "{cause}");
    }

    proptest! {
        #[test]
        fn any_text_is_read_or_refused_at_one_of_its_lines(text in "[()|\";\\\\ \naé]{0,40}") {
            if let Err((line, _)) = parse(&text) {
                prop_assert!((1..=text.split('\n').count() as u64).contains(&line));
            }
        }
    }
}
