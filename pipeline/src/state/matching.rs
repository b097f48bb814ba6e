//! Finds the units whose files are still there, under their old names or new ones.

use foldhash::{HashMap, HashSet};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::units::Unit;
use crate::read::discover::Input;
use crate::read::stamp::ContentHash;
use crate::run::context::Context;
use crate::sources::SourceFile;

/// A unit that still holds.
pub struct HeldUnit {
    pub unit: Unit,
    /// For each of its files, the index of the input. Only a unit that can be edited may lack some.
    pub inputs: Vec<Option<usize>>,
    /// Whether a file's name or stamp is another now.
    pub has_moved: bool,
}

impl HeldUnit {
    /// Gives up the unit, for its files to be read again.
    pub fn into_waiting(self) -> impl Iterator<Item = (usize, Vec<u32>)> {
        let files = self.inputs.into_iter().zip(self.unit.sources.files);
        files.filter_map(|(input, file)| Some((input?, file.superseded)))
    }
}

/// Earlier units have the first choice, and no input goes to two. Only the inputs that are `wanted` count.
pub fn match_units(
    units: Vec<Unit>,
    inputs: &[Input],
    wanted: impl Fn(&Input) -> bool,
    context: &Context,
) -> Vec<HeldUnit> {
    if units.is_empty() {
        return Vec::new();
    }
    let by_path: HashMap<&str, usize> = inputs
        .iter()
        .zip(0..)
        .filter(|(input, _)| wanted(input))
        .map(|(input, index)| (&*input.absolute, index))
        .collect();
    let untouched = |file: &SourceFile| {
        let index = *by_path.get(&*file.path)?;
        (file.stamp.is_some()
            && file.stamp == inputs[index].stamp
            && file.is_named == inputs[index].is_named)
            .then_some(index)
    };
    let found: Vec<Vec<Option<usize>>> =
        units.iter().map(|unit| unit.sources.files.iter().map(untouched).collect()).collect();

    // Only a file of the size of one that is missing is worth hashing.
    let (mut is_known, mut sizes) = (vec![false; inputs.len()], HashSet::default());
    for (file, index) in
        units.iter().flat_map(|unit| &unit.sources.files).zip(found.iter().flatten())
    {
        match index {
            Some(index) => is_known[*index] = true,
            None => sizes.extend(file.content.map(|content| content.size)),
        }
    }
    let unknown: Vec<usize> = (0..inputs.len())
        .filter(|&index| {
            !is_known[index]
                && wanted(&inputs[index])
                && inputs[index].size.is_some_and(|size| sizes.contains(&size))
        })
        .collect();
    let hashed: Vec<_> = context.threads.install(|| {
        unknown
            .par_iter()
            .filter_map(|&index| Some((inputs[index].content(&context.options.stop)?, index)))
            .collect()
    });
    let mut by_content: HashMap<(ContentHash, u64), Vec<usize>> = HashMap::default();
    for (content, index) in hashed.into_iter().rev() {
        by_content.entry((content, inputs[index].naming())).or_default().push(index);
    }

    let (mut is_taken, mut held) = (vec![false; inputs.len()], Vec::new());
    for (mut unit, found) in units.into_iter().zip(found) {
        let take = |(file, index): (&SourceFile, &Option<usize>)| {
            let index = index.or_else(|| by_content.get_mut(&(file.content?, file.naming))?.pop());
            index.filter(|&index| !std::mem::replace(&mut is_taken[index], true))
        };
        let taken: Vec<Option<usize>> = unit.sources.files.iter().zip(&found).map(take).collect();
        // Taking a file out costs as much as counting it, so that pays for less than half of them.
        let lost = taken.iter().filter(|index| index.is_none()).count();
        let is_editable = unit.kept.is_some_and(|kept| !kept.has_conllu);
        if lost > 0 && !(is_editable && 2 * lost < taken.len()) {
            for ((file, found), index) in unit.sources.files.iter().zip(&found).zip(taken) {
                let Some(index) = index else { continue };
                is_taken[index] = false;
                if let (None, Some(content)) = (found, file.content) {
                    by_content.entry((content, file.naming)).or_default().push(index);
                }
            }
            continue;
        }
        let mut has_moved = false;
        for (file, index) in unit.sources.files.iter_mut().zip(&taken) {
            let Some(input) = index.map(|index| &inputs[index]) else { continue };
            if (&file.path, file.stamp) != (&input.absolute, input.stamp) {
                (file.path, file.stamp, has_moved) = (input.absolute.clone(), input.stamp, true);
            }
        }
        held.push(HeldUnit { unit, inputs: taken, has_moved });
    }
    held
}
