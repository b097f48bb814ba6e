//! Tells an exponent from other raised text, in XML, in escaped markup and in TeX alike.

/// Whether `raised` is a power of the number that `base` ends in, which would be another without a mark.
pub fn is_exponent(base: &str, raised: &str) -> bool {
    let unsigned = raised.trim_start().trim_start_matches(['-', '−', '–', '+']);
    base.ends_with(|c: char| c.is_ascii_digit())
        && unsigned.starts_with(|c: char| c.is_ascii_digit())
}
