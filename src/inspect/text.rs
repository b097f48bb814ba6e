//! Lays a view out for reading.

use std::fmt::Write;

use serde_json::{Map, Value};

/// How many entries of a table of counts the text shows.
const SHOWN: usize = 20;

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.4}", number.as_f64().unwrap_or_default())
        }
        other => other.to_string(),
    }
}

/// A table whose rows all have the same fields.
fn grid(title: &str, rows: &Map<String, Value>) -> String {
    let line = |name: &str, cells: Vec<String>| {
        format!("{name:18}{}\n", cells.iter().map(|cell| format!(" {cell:>9}")).collect::<String>())
    };
    let fields = |row: &Value| row.as_object().cloned().unwrap_or_default();
    let header =
        line(title, rows.values().take(1).flat_map(fields).map(|(name, _)| name).collect());
    let rows = rows
        .iter()
        .map(|(name, row)| line(name, fields(row).values().map(Value::to_string).collect()));
    ["\n".to_owned(), header].into_iter().chain(rows).collect()
}

/// A view as text. The probabilities `p_x` of a table `xs` stand beside its counts.
pub fn text(view: &Value) -> String {
    let mut text = String::new();
    for (key, value) in view
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !key.starts_with("p_") && !value.is_null())
    {
        let title = key.replace('_', " ");
        // Writing to a string cannot fail.
        let _ = match value {
            Value::Array(items) => writeln!(
                text,
                "{title:18} {}",
                items.iter().map(plain).collect::<Vec<_>>().join(", ")
            ),
            Value::Object(table) if table.values().any(Value::is_object) => {
                write!(text, "{}", grid(&title, table))
            }
            Value::Object(table) => {
                let probabilities = &view[format!("p_{}", key.trim_end_matches('s'))];
                let row = |(name, count)| {
                    format!(
                        "{:>10} {:>7}  {name}\n",
                        plain(count),
                        probabilities.get(name).map(plain).unwrap_or_default()
                    )
                };
                let shown = if table.len() > SHOWN {
                    format!(" (the first {SHOWN} of {})", table.len())
                } else {
                    String::new()
                };
                write!(
                    text,
                    "\n{title}{shown}\n{}",
                    table.iter().take(SHOWN).map(row).collect::<String>()
                )
            }
            other => writeln!(text, "{title:18} {}", plain(other)),
        };
    }
    text
}
