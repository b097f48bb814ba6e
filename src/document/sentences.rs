//! Shares statements out among sentences: which claims share a subject, and which become a relative clause.
//!
//! All the claims of a sentence have one setting, so that a phrase at its start is true of each.

use foldhash::HashSet;

use super::animacy::Animacy;
use super::content::Content;
use super::joining::{adds_to, can_follow, can_stand_aside, is_parallel, last_phrase, place_of};
use super::plan::{Claims, Core, SentencePlan};
use super::referents::Referents;
use super::statement::{Claim, Effect, MOST_WORDS, Passage, Setting, Statement, has_referent};
use crate::english::phrases::{Agreement, Sort};
use crate::english::verbs;
use crate::syntax::{self, Determiner, Extent, Modality, Phrase, Tag};

/// More verbs than this with one subject read as a list.
const MOST_CLAIMS: usize = 3;
/// The most claims of a relative clause, and of the clause that it hangs on.
const MOST_CHAINED: usize = 2;

/// The words by which a sentence may pass its limit, to keep the claims of one event together.
const SLACK: usize = 5;

struct Planner<'p> {
    content: &'p Content<'p>,
    referents: &'p Referents,
    plans: Vec<SentencePlan>,
    mentioned: HashSet<Tag>,
}

pub fn plan(passages: Vec<Passage>, content: &Content, referents: &Referents) -> Vec<SentencePlan> {
    let mut planner =
        Planner { content, referents, plans: Vec::new(), mentioned: HashSet::default() };
    for passage in passages {
        match passage {
            Passage::Statement(statement) => planner.add(statement),
            Passage::Whole { clause, setting, item } => {
                let words = planner.mention(Extent::of_clause(&clause));
                let plan = SentencePlan::new(Core::Whole(Box::new(clause), item), setting, words);
                planner.plans.push(plan);
            }
            Passage::Pinned(item) => planner.plans.push(SentencePlan::new(
                Core::Pinned(item),
                Setting::default(),
                MOST_WORDS,
            )),
        }
    }
    planner.plans
}

impl Planner<'_> {
    /// The words of a phrase with the kinds that will introduce what it is the first to mention.
    fn mention(&mut self, extent: Extent) -> usize {
        let new = extent.tags.into_iter().filter(|&tag| self.mentioned.insert(tag));
        let kinds = new.flat_map(|tag| &self.referents.get(tag).kinds);
        extent.words + kinds.map(|kind| 1 + kind.split(' ').count()).sum::<usize>()
    }

    fn add(&mut self, statement: Statement) {
        let Statement { subject, setting, mut claims, follows, is_repeat } = statement;
        let mut subject_words = self.mention(Extent::of_phrase(&subject));
        let words: Vec<usize> =
            claims.iter().map(|claim| self.mention(claim.said.extent())).collect();
        let last = self.plans.last().and_then(SentencePlan::claims).filter(|own| !own.has("then"));
        let last_claim = last.and_then(|own| own.all().next_back());
        if follows.zip(last_claim).is_some_and(|(item, last)| last.items.contains(&item)) {
            claims[0].said.predicate.connective.get_or_insert("then");
        }
        let total = words.iter().sum::<usize>();
        let place = match &claims[..] {
            [only] => {
                place_of(only).filter(|place| self.referents.animacy(place) == Animacy::Thing)
            }
            _ => None,
        };
        let is_chained = self.can_chain(&subject, &setting, &claims, total);
        let is_placed = place
            .is_some_and(|place| self.can_chain(place, &setting, &claims, total + subject_words));
        if !is_repeat
            && (is_chained || is_placed)
            && let Some(SentencePlan { core: Core::Claims(last), words, .. }) =
                self.plans.last_mut()
        {
            if !is_chained {
                let predicate = &mut claims[0].said.predicate;
                predicate.verb = predicate.verb.trim_end_matches(" in").to_owned().into();
                predicate.dependents.clear();
                last.relative_subject = Some(subject);
            }
            (last.relative, *words) = (claims, *words + 1 + total);
            return;
        } else if self.passes_on(&subject, &claims[0]) {
            claims[0].said.predicate.connective.get_or_insert("in turn");
        }
        // A process is said where it changes.
        let has_new_process =
            self.plans.last().is_none_or(|last| last.setting.process != setting.process);
        let process = setting.process.as_ref().filter(|_| has_new_process);
        subject_words += process.map_or(0, |process| 2 + Extent::of_phrase(process).words);
        let mut claims = claims.into_iter().zip(words).enumerate().peekable();
        while let Some((index, (mut claim, words))) = claims.next() {
            let is_same =
                |own: &&Claims| own.subject == subject && (index > 0 || has_referent(&subject));
            let last =
                self.plans.last().and_then(|plan| Some((plan, plan.claims().filter(is_same)?)));
            let may_be_pronoun = last.is_some_and(|(_, own)| self.is_sole_antecedent(own));
            let next = claims.peek().map(|(_, (next, _))| next);
            let is_gapped = last.is_some_and(|(_, own)| {
                own.relative.is_empty() && own.main.iter().all(|last| is_parallel(last, &claim))
            });
            let joins = last.is_some_and(|(plan, own)| {
                let slack = if index > 0 && own.main[0].items == claim.items { SLACK } else { 0 };
                plan.setting == setting
                    && plan.words + 1 + words <= MOST_WORDS + slack
                    && (is_gapped || self.can_join(own, &claim, next))
            });
            let is_aside = last.is_some_and(|(plan, own)| {
                !joins
                    && plan.setting == setting
                    && plan.words + words <= MOST_WORDS
                    && can_stand_aside(own, &claim)
            });
            claim.said.predicate.is_gapped = joins && is_gapped;
            if !claim.said.predicate.is_gapped
                && last.is_some_and(|(_, own)| adds_to(own, &claim, joins))
            {
                claim.said.predicate.connective.get_or_insert("also");
            }
            match self.plans.last_mut() {
                Some(SentencePlan {
                    core: Core::Claims(own),
                    words: total,
                    is_repeat: repeats,
                    ..
                }) if joins || is_aside => {
                    if is_aside {
                        own.aside = Some(claim);
                    } else {
                        own.main.push(claim);
                    }
                    *total += 1 + words;
                    *repeats |= is_repeat;
                }
                _ => {
                    let own = Claims {
                        subject: subject.clone(),
                        main: vec![claim],
                        aside: None,
                        relative: Vec::new(),
                        relative_subject: None,
                        may_be_pronoun,
                    };
                    let plan = SentencePlan::new(
                        Core::Claims(Box::new(own)),
                        setting.clone(),
                        subject_words + words,
                    );
                    self.plans.push(SentencePlan { is_repeat, ..plan });
                }
            }
            subject_words = Extent::of_phrase(&subject).words;
        }
    }

    /// Whether a claim can share the subject of a sentence. `next` is the claim that comes after it.
    fn can_join(&self, own: &Claims, claim: &Claim, next: Option<&Claim>) -> bool {
        let attributes = own.main.iter().filter(|own| own.said.attribute.is_some()).count();
        let is_predicted = |own: &Claim| {
            own.said.predicate.modality == Modality::Predicted && own.aspect == claim.aspect
        };
        let fits = match claim.said.attribute {
            // A sentence has two clauses at most. Without a pronoun, only a parallel one keeps the owner.
            Some(_) if attributes == 0 => self.is_sole_antecedent(own),
            Some(_) => {
                own.main.len() == 1
                    && self.referents.animacy(&own.subject) != Animacy::Person
                    && !self.has_rival(own)
            }
            // Several predictions have a sentence of their own, which says "predicted" once.
            None => {
                !is_predicted(claim)
                    || is_predicted(&own.main[0])
                    || !next.is_some_and(is_predicted)
            }
        };
        fits && own.relative.is_empty()
            && own.main.len() < MOST_CLAIMS
            && own
                .main
                .last()
                .is_some_and(|last| !last.said.predicate.is_gapped && can_follow(last, claim))
    }

    /// Whether a statement can be a relative clause at the end of the last sentence: "A activates B, which binds C".
    fn can_chain(
        &self,
        subject: &Phrase,
        setting: &Setting,
        claims: &[Claim],
        words: usize,
    ) -> bool {
        let Some((plan, own)) = self.plans.last().and_then(|plan| Some((plan, plan.claims()?)))
        else {
            return false;
        };
        let (Some(last), Phrase::Noun(noun)) = (own.main.last(), subject) else { return false };
        // After "the amount of B", or after "inhibits B", "which" may be the amount or the inhibition.
        let verb = &last.said.predicate.verb;
        let is_clear = (!verb.ends_with(" of") || verbs::split_at_verb(verb).1 == verbs::COPULA)
            && last.effect != Effect::Lowers;
        let are_verbs = claims.iter().all(|claim| claim.said.attribute.is_none());
        last_phrase(last) == Some(subject)
            && own.subject != *subject
            && noun.tag.is_some()
            && noun.dependents.is_empty()
            && matches!(noun.determiner, Determiner::None | Determiner::Definite)
            && !noun.noun.singular.starts_with("either ")
            && is_clear
            && last.is_stated()
            && plan.setting == *setting
            && own.relative.is_empty()
            && own.main.len() <= MOST_CHAINED
            && plan.words + words < MOST_WORDS
            && claims.len() <= if are_verbs { MOST_CHAINED } else { 1 }
            && claims.windows(2).all(|pair| can_follow(&pair[0], &pair[1]))
            && (!are_verbs || self.referents.animacy(subject) != Animacy::Unknown)
    }

    /// Whether the last sentence ends with an effect on a subject that now has one of its own.
    fn passes_on(&self, subject: &Phrase, claim: &Claim) -> bool {
        let Some(own) = self.plans.last().and_then(SentencePlan::claims) else { return false };
        let leads_to = |last: &Claim| {
            let is_related = |&item: &usize| {
                let edges = self.content.edges_from(item);
                edges.is_empty() || edges.iter().any(|edge| claim.items.contains(&edge.to))
            };
            last.effect != Effect::None
                && last.is_stated()
                && last_phrase(last) == Some(subject)
                && last.items.iter().any(is_related)
        };
        claim.effect != Effect::None
            && claim.is_stated()
            && own.subject != *subject
            && own.all().next_back().is_some_and(leads_to)
            && !own.has("in turn")
    }

    /// Whether "it" after these claims can only be their subject.
    fn is_sole_antecedent(&self, own: &Claims) -> bool {
        self.referents.animacy(&own.subject) == Animacy::Thing
            && syntax::agreement(&own.subject) == Agreement::ThirdSingular
            && own.relative.is_empty()
            && !self.has_rival(own)
    }

    /// Whether these claims mention what could be taken for their subject: another thing that acts in this
    /// text, a second place or a second symbol.
    fn has_rival(&self, own: &Claims) -> bool {
        let Some(subject) = own.subject.tag() else { return true };
        let is_symbol = |tag| Sort::of(&self.referents.get(tag).name) == Sort::Symbol;
        let is_rival = |tag: Tag| {
            let other = self.referents.get(tag);
            tag != subject
                && (other.is_place && self.referents.get(subject).is_place
                    || other.is_actor && other.animacy != Animacy::Person
                    || is_symbol(tag) && is_symbol(subject))
        };
        own.all().any(|claim| {
            claim.aspect.is_none() && claim.said.extent().tags.into_iter().any(is_rival)
        })
    }
}
