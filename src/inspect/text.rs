//! Lays a view out for reading.

use serde_json::{Map, Value};

/// How many entries of a table of counts the text shows.
const SHOWN: usize = 20;

/// A view as text. The probabilities `p_x` of a table `xs` stand beside its counts.
pub fn text(view: &Value) -> String {
    let shown = fields(view).filter(|(key, _)| !key.starts_with("p_"));
    let part = |(key, value): (&String, &Value)| {
        let title = key.replace('_', " ");
        match value {
            Value::Null => String::new(),
            Value::Object(rows) if rows.values().any(Value::is_object) => grid(&title, rows),
            Value::Object(rows) => {
                counts(&title, rows, &view[format!("p_{}", key.trim_end_matches('s'))])
            }
            other => format!("{title:18} {}\n", plain(other)),
        }
    };
    shown.map(part).collect()
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Number(number) if number.is_f64() => {
            format!("{:.4}", number.as_f64().unwrap_or_default())
        }
        other => other.to_string(),
    }
}

/// A table whose rows all have the same fields, or nothing if it holds only zeros.
fn grid(title: &str, rows: &Map<String, Value>) -> String {
    if rows.values().flat_map(fields).all(|(_, cell)| cell.as_f64() == Some(0.0)) {
        return String::new();
    }
    let cell = |text: &str| format!(" {text:>9}");
    let header: String =
        rows.values().take(1).flat_map(fields).map(|(name, _)| cell(name)).collect();
    let line = |(name, row): (&String, &Value)| {
        let cells: String = fields(row).map(|(_, value)| cell(&value.to_string())).collect();
        format!("{name:18}{cells}\n")
    };
    format!("\n{title:18}{header}\n{}", rows.iter().map(line).collect::<String>())
}

/// The first rows of a table of counts, each with its probability if it has one.
fn counts(title: &str, rows: &Map<String, Value>, probabilities: &Value) -> String {
    let line = |(name, count): (&String, &Value)| {
        let probability = probabilities.get(name).map(plain).unwrap_or_default();
        format!("{:>10} {probability:>7}  {name}\n", plain(count))
    };
    let lines: String = rows.iter().take(SHOWN).map(line).collect();
    match rows.len() {
        0..=SHOWN => format!("\n{title}\n{lines}"),
        all => format!("\n{title} (the first {SHOWN} of {all})\n{lines}"),
    }
}
