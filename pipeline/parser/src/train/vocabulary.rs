//! Makes the vocabulary from the clusters and the tags of the treebanks.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::treebank::Tree;
use crate::names::Tag;
use crate::vocabulary::{CLASSES, CLUSTERS, Entry, Spelling, UNKNOWN, Vocabulary};

/// A rarer word has no usual tag. The tagger would trust one that merely repeats the answer.
const LEAST_FOR_USUAL_TAG: u32 = 4;
/// A word is sure of its tag after so many uses, of which this share has that tag. Half of all words
/// then skip the tagger, at no cost on the development sets.
const LEAST_FOR_SURE_TAG: u32 = 20;
const SURE_SHARE: f64 = 0.99;
/// A word's rarer tags are mostly the labellers' mistakes.
const LEAST_SHARE_OF_WORD_CLASS: f64 = 0.02;
/// What is added to a word's frequency on both sides, so that a rare one leans to neither.
const UNSEEN_FREQUENCY: f64 = 2e-6;

/// How a spelling is used. Research articles and general English weigh the same, whatever their sizes.
struct Uses {
    spelling: Spelling,
    count: u32,
    by_tag: [f64; Tag::COUNT],
}

impl Uses {
    /// Adds what they say of its tags to an entry.
    fn describe(&self, entry: Entry) -> Option<Entry> {
        let total: f64 = self.by_tag.iter().sum();
        let share = |tag: Tag| self.by_tag[tag as usize] / total;
        let tags = Tag::ALL.iter().copied();
        let usual_tag = tags.clone().max_by(|&one, &other| share(one).total_cmp(&share(other)))?;
        let known = tags.filter(|&tag| share(tag) >= LEAST_SHARE_OF_WORD_CLASS);
        (self.count >= LEAST_FOR_USUAL_TAG).then(|| Entry {
            usual_tag,
            is_sure: self.count >= LEAST_FOR_SURE_TAG && share(usual_tag) >= SURE_SHARE,
            word_classes: known.fold(0, |classes, tag| classes | tag.word_class()),
            ..entry
        })
    }
}

/// The file has a word, a tab and a number from 0 on each line, the commonest word first.
fn read_clusters(path: &Path) -> Result<Vocabulary> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut vocabulary = Vocabulary::default();
    for (line, number) in text.lines().zip(1..) {
        let row = line.split_once('\t').and_then(|(word, cluster)| {
            let cluster = cluster.parse::<u16>().ok()?.checked_add(UNKNOWN + 1)?;
            (usize::from(cluster) < CLUSTERS).then_some((word, cluster))
        });
        let (word, cluster) = row.with_context(|| {
            format!("{}:{number}: expected a word and its cluster", path.display())
        })?;
        let entry = Entry { class: cluster, cluster, ..Entry::NONE };
        vocabulary.0.entry(Spelling::of(word).key).or_insert(entry);
    }
    Ok(vocabulary)
}

pub fn make(clusters: &Path, research: &[&[Tree]], general: &[&[Tree]]) -> Result<Vocabulary> {
    let mut vocabulary = read_clusters(clusters)?;
    let (mut uses, mut frequencies) = (BTreeMap::new(), BTreeMap::new());
    for (side, treebanks) in [research, general].into_iter().enumerate() {
        let words = || treebanks.iter().copied().flatten().flatten();
        let weight = 1.0 / words().count() as f64;
        for word in words() {
            let none = Uses { spelling: word.spelling, count: 0, by_tag: [0.0; Tag::COUNT] };
            let uses = uses.entry(word.spelling.cased_key()).or_insert(none);
            uses.count += 1;
            uses.by_tag[word.tag as usize] += weight;
            frequencies.entry(word.spelling.key).or_insert([UNSEEN_FREQUENCY; 2])[side] += weight;
        }
    }
    let mut ranked: Vec<(u32, [f64; 2])> = frequencies.into_iter().collect();
    ranked.sort_by(|(_, one), (_, other)| (other[0] + other[1]).total_cmp(&(one[0] + one[1])));
    for ((key, [in_research, in_general]), class) in ranked.into_iter().zip(CLUSTERS..) {
        if let Some(entry) = vocabulary.0.get_mut(&key) {
            entry.leaning = (in_general / in_research).log2().round() as i8;
            if class < CLASSES {
                entry.class = class as u16;
            }
        }
    }
    for (key, uses) in uses {
        let entry = vocabulary.0.get(&uses.spelling.key).and_then(|&entry| uses.describe(entry));
        vocabulary.0.extend(entry.map(|entry| (key, entry)));
    }
    Ok(vocabulary)
}
