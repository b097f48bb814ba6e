//! Numbers, dates and quantities, as people write them.

use super::{WordClass, names, nouns};

/// A number with fewer digits has no commas, and so a year has none.
const LEAST_GROUPED: usize = 5;

/// A value that is no name.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// "1923", "November 1923"
    Period(String),
    /// "November 18, 1923"
    Day(String),
    /// "7,715,100,000 kilometres"
    Quantity(String),
}

impl Literal {
    /// Reads a date, or a number with any unit in brackets.
    pub fn read(text: &str) -> Option<Literal> {
        date(text).or_else(|| date_as_given(text)).or_else(|| quantity(text))
    }

    pub fn into_words(self) -> String {
        let (Literal::Period(words) | Literal::Day(words) | Literal::Quantity(words)) = self;
        words
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn date(text: &str) -> Option<Literal> {
    let parts: Vec<&str> = text.split(['-', '/']).collect();
    let is_iso =
        parts.iter().zip([4, 2, 2]).all(|(part, digits)| part.len() == digits && is_digits(part));
    let month =
        |number: &str| WordClass::MONTH.words().nth(number.parse::<usize>().ok()?.checked_sub(1)?);
    match parts[..] {
        _ if !is_iso => None,
        [year] if year.starts_with(['1', '2']) => Some(Literal::Period(year.to_owned())),
        [year, number, day] => {
            let day = day.parse::<u8>().ok().filter(|day| (1..=31).contains(day))?;
            Some(Literal::Day(format!("{} {day}, {year}", month(number)?)))
        }
        // "2010-11" may be a season.
        _ => None,
    }
}

/// A date with its year last, as a spreadsheet saves it. It stays as it is, since nothing tells the day
/// of "01/02/2024" from its month.
fn date_as_given(text: &str) -> Option<Literal> {
    let parts = text.split(['/', '.', '-', ' ', ',']).filter(|part| !part.is_empty());
    let [first, second, year] = Vec::from_iter(parts.take(4))[..] else { return None };
    let is_day_or_month = |part: &str| match part.parse::<u8>() {
        Ok(number) => (1..=31).contains(&number),
        Err(_) => part.len() >= 3 && WordClass::MONTH.words().any(|month| month.starts_with(part)),
    };
    let is_year = matches!(date(year), Some(Literal::Period(_)));
    (is_year && is_day_or_month(first) && is_day_or_month(second))
        .then(|| Literal::Day(text.into()))
}

fn quantity(text: &str) -> Option<Literal> {
    let (number, unit) = match text.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
        Some((number, unit)) => (number.trim_end().trim_matches('"'), Some(unit)),
        None => (text, None),
    };
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    // A leading zero shows a code.
    if !is_digits(whole) || !is_digits(fraction) || whole.len() > 1 && whole.starts_with('0') {
        return None;
    }
    let mut words = String::from(sign);
    for (index, digit) in whole.char_indices() {
        if whole.len() >= LEAST_GROUPED && index > 0 && (whole.len() - index) % 3 == 0 {
            words.push(',');
        }
        words.push(digit);
    }
    if fraction != "0" {
        words = format!("{words}.{fraction}");
    }
    if let Some(unit) = unit {
        // Shorter units are symbols, whose capitals have a meaning: "kDa", "mM".
        let is_words = unit.len() > 4 && unit.chars().all(char::is_alphabetic);
        let unit = if is_words { unit_words(unit, words == "1") } else { unit.to_owned() };
        words = format!("{words} {unit}");
    }
    Some(Literal::Quantity(words))
}

/// `kilometrePerSeconds` as "kilometres per second".
fn unit_words(unit: &str, is_one: bool) -> String {
    let words = names::words_of_key(unit);
    let one = |noun: &str| nouns::singular(noun).unwrap_or_else(|| noun.to_owned());
    let (counted, rest) = words.split_once(" per ").unzip();
    let counted = counted.unwrap_or(&words);
    let is_counted = nouns::singular(counted).is_some()
        || counted.ends_with("metre")
        || nouns::is_count(&counted[nouns::head(counted)]);
    let counted = if is_one || !is_counted { one(counted) } else { nouns::plural(&one(counted)) };
    rest.map_or(counted.clone(), |rest| format!("{counted} per {}", one(rest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_written_as_people_write_them_and_codes_are_left_alone() {
        for (given, written) in [
            ("1923-11-08", Some("November 8, 1923")),
            ("1923/11/08", Some("November 8, 1923")),
            ("08/11/1923", Some("08/11/1923")),
            ("8 Nov 1923", Some("8 Nov 1923")),
            ("2702.0", Some("2702")),
            ("-1234567.50", Some("-1,234,567.50")),
            ("77151.0 (kilometrePerSeconds)", Some("77,151 kilometres per second")),
            ("53 (kDa)", Some("53 kDa")),
            ("1923-13-08", None),
            ("01325", None),
            ("1.2.3", None),
        ] {
            assert_eq!(Literal::read(given).map(Literal::into_words).as_deref(), written);
        }
    }
}
