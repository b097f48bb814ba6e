//! `framewright.toml`: its keys become the options that the command line does not give.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::de::{DeTable, DeValue};

use crate::input::InputError;
use crate::input::suggest::closest;
use crate::input::{line_ends, whole};

const DEFAULT_FILE: &str = "framewright.toml";
/// These describe the model's own run, which a shard's must not overwrite or repeat.
const BUILD_ONLY: [&str; 7] =
    ["out", "counts", "state", "report", "definitions", "allow-shrink", "no-examples"];
/// The names of values that are paths.
const PATHS: [&str; 4] = ["PATH", "FILE", "DIR", "COUNTS"];

/// The arguments, followed by those that a configuration adds.
pub fn with_config(cli: Command, mut args: Vec<OsString>) -> Result<Vec<OsString>, InputError> {
    // Help and wrong usage are left to the real parse.
    let Ok(matches) = cli.clone().ignore_errors(true).try_get_matches_from(&args) else {
        return Ok(args);
    };
    let (Some((name @ ("build" | "mine" | "files"), given)), Some(build)) =
        (matches.subcommand(), cli.find_subcommand("build"))
    else {
        return Ok(args);
    };
    let named = given.get_one::<PathBuf>("config");
    let path = named.map_or(Path::new(DEFAULT_FILE), PathBuf::as_path);
    if named.is_none() && !path.exists() {
        return Ok(args);
    }
    let text = whole::read_to_string(path)?;
    let at = |offset: usize, cause: String| {
        let before = &text.as_bytes()[..offset.min(text.len())];
        InputError::at(path.display(), line_ends(before) + 1, cause)
    };
    let table = DeTable::parse(&text).map_err(|e| {
        at(
            e.span().map_or(0, |span| span.start),
            format!("this is not TOML: {}; write lines such as kb = ['cell.obo']", e.message()),
        )
    })?;
    for (key, value) in table.get_ref() {
        let at = |cause| at(key.span().start, cause);
        let arg = option(build, key.get_ref()).map_err(at)?;
        let words =
            words(arg, value.get_ref(), path.parent().unwrap_or(Path::new(""))).map_err(at)?;
        let is_ignored = match name {
            "mine" => arg.get_long().is_some_and(|long| BUILD_ONLY.contains(&long)),
            _ => !cli
                .find_subcommand(name)
                .is_some_and(|own| own.get_arguments().any(|own| own.get_id() == arg.get_id())),
        };
        if !is_ignored && !is_overruled(arg, given) {
            args.extend(words);
        }
    }
    Ok(args)
}

fn option<'c>(build: &'c Command, key: &str) -> Result<&'c Arg, String> {
    let options = || {
        build
            .get_arguments()
            .filter_map(|arg| arg.get_long().zip(Some(arg)))
            .filter(|(long, _)| *long != "config")
    };
    let key = key.to_lowercase().replace('_', "-");
    options().find(|(long, _)| *long == key).map(|(_, arg)| arg).ok_or_else(|| {
        match closest(&key, options().map(|(long, _)| long)) {
            Some(long) => format!("there is no option {key:?}; did you mean {long:?}?"),
            _ => format!("there is no option {key:?}; the keys are the options of `framewright build --help`, at the top level"),
        }
    })
}

/// Whether the command line gives the option, or its opposite.
fn is_overruled(arg: &Arg, given: &ArgMatches) -> bool {
    let id = arg.get_id().as_str();
    let opposite = id.strip_prefix("no_").map_or(format!("no_{id}"), String::from);
    let is_given = |id: &str| {
        given.try_contains_id(id).is_ok()
            && given.value_source(id) == Some(ValueSource::CommandLine)
    };
    is_given(id) || is_given(&opposite)
}

/// A key and its value as arguments.
fn words(arg: &Arg, value: &DeValue, folder: &Path) -> Result<Vec<OsString>, String> {
    let long = arg.get_long().unwrap_or_default();
    let values: Vec<&DeValue> = match (arg.get_action(), value) {
        (ArgAction::SetTrue, DeValue::Boolean(is_set)) => {
            return Ok(Vec::from_iter(is_set.then(|| format!("--{long}").into())));
        }
        (ArgAction::SetTrue, _) => {
            return Err(format!("{long} must be true or false, without quotes"));
        }
        (ArgAction::Append, DeValue::Array(items)) => {
            items.iter().map(|item| item.get_ref()).collect()
        }
        _ => vec![value],
    };
    let is_path = arg.get_value_names().is_some_and(|names| PATHS.contains(&names[0].as_str()));
    let word = |value: &DeValue| {
        let value: OsString = match value {
            DeValue::String(text) if is_path && text != "-" => folder.join(&**text).into(),
            DeValue::String(text) if long == "parser" => parser(text, folder).into(),
            DeValue::String(text) => (&**text).into(),
            DeValue::Integer(number) if !is_path => number.to_string().into(),
            DeValue::Float(number) if !is_path => number.to_string().into(),
            _ => {
                return Err(format!(
                    "{long} must be {}",
                    if is_path { "a path in quotes" } else { "one string or number" }
                ));
            }
        };
        check(arg, &value).map_err(|cause| format!("the value of {long} is not valid: {cause}"))?;
        let mut word = OsString::from(format!("--{long}="));
        word.push(value);
        Ok(word)
    };
    values.into_iter().map(word).collect()
}

/// The same parser as on the command line finds a bad value, but here it can be given its line.
fn check(arg: &Arg, value: &OsStr) -> Result<(), String> {
    let alone =
        Command::new("").arg(Arg::new("value").value_parser(arg.get_value_parser().clone()));
    alone.try_get_matches_from(["".as_ref(), "--".as_ref(), value]).map(drop).map_err(|error| {
        std::error::Error::source(&error).map_or("it is empty".into(), ToString::to_string)
    })
}

/// A command's words that name files beside the configuration are paths like any other.
fn parser(command: &str, folder: &Path) -> String {
    let word = |word: &str| match folder.join(word) {
        path if !folder.as_os_str().is_empty()
            && Path::new(word).is_relative()
            && path.is_file()
            && word.contains(['/', '.']) =>
        {
            format!("'{}'", path.display().to_string().replace('\'', r"'\''"))
        }
        _ => word.to_owned(),
    };
    command.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::testing::{Saving, assert_has_line, damaged};

    const FILE: &str = "# Nightly\nKB = ['/kb/é.obo', '-']\nkeep_going = true\nthreads = 2\n";

    /// The arguments that a file with these bytes adds.
    fn added(bytes: &[u8]) -> Result<Vec<OsString>, InputError> {
        let option = |name: &'static str| Arg::new(name).long(name);
        let build = Command::new("build").args([
            option("config").value_parser(clap::value_parser!(PathBuf)),
            option("kb").value_name("PATH").action(ArgAction::Append),
            option("keep-going").action(ArgAction::SetTrue),
            option("threads").value_parser(clap::value_parser!(u8)),
        ]);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let args = vec!["".into(), "build".into(), "--config".into(), file.path().into()];
        Ok(with_config(Command::new("").subcommand(build), args)?.split_off(4))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(128))]

        #[test]
        fn the_options_are_the_same_however_the_file_is_saved(saving in Saving::with_code_page()) {
            let expected = ["--kb=/kb/é.obo", "--kb=-", "--keep-going", "--threads=2"];
            prop_assert_eq!(added(&saving.apply(FILE)).unwrap(), expected);
        }

        #[test]
        fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(bytes in damaged(FILE)) {
            if let Err(error) = added(&bytes) {
                assert_has_line(&error, &bytes);
            }
        }
    }
}
