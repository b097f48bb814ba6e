//! The layers of `src/`, and the rule that no files import one another in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::directed::strongly_connected_components::strongly_connected_components;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// Top first. A folder imports only from the rows below its own.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["reading"],
    &["build", "evaluate", "inspect"],
    &["document"],
    &["generate"],
    &["lexicon"],
    &["kb"],
    &["model"],
    &["error"],
    &["event", "syntax"],
    &["english"],
    &["input"],
];

type Names = Vec<String>;

/// One file, without its tests.
#[derive(Default)]
struct Module {
    /// The path behind each name that a `use` brings in. That of a glob is under `*`.
    uses: Vec<(String, Names)>,
    /// Every path that it writes.
    paths: Vec<Names>,
}

fn is_test(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.into_iter().any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Module {
    fn add_use(&mut self, mut path: Names, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(next) => {
                path.push(next.ident.to_string());
                return self.add_use(path, &next.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => ("self".into(), Some("*".into())),
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then_some(name));
        self.uses.push((alias.unwrap_or_else(|| path.last().unwrap().clone()), path.clone()));
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(item) if !is_test(&item.attrs) => self.add_use(Vec::new(), &item.tree),
            Item::Use(_) | Item::Mod(_) => {}
            item => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// The modules of a crate, by their paths.
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(folder: &Path) -> Crate {
        let mut all = Crate(BTreeMap::new());
        all.add(folder, Vec::new(), &folder.join("lib.rs"));
        all
    }

    fn add(&mut self, root: &Path, name: Names, file: &Path) {
        let source = syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap();
        for item in &source.items {
            let Item::Mod(child) = item else { continue };
            if child.content.is_none() && !is_test(&child.attrs) {
                let name = [name.clone(), vec![child.ident.to_string()]].concat();
                let path = root.join(name.join("/"));
                let file = Some(path.with_extension("rs")).filter(|file| file.exists());
                self.add(root, name, &file.unwrap_or(path.join("mod.rs")));
            }
        }
        let mut module = Module::default();
        module.visit_file(&source);
        self.0.insert(name, module);
    }

    /// The module that defines what a path in `from` names, unless that is in another crate.
    fn resolve(&self, from: &Names, path: &[String]) -> Option<Names> {
        let mut at = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [at.clone(), vec![name.clone()]].concat();
            let used = self.0[&at].uses.iter().find(|(own, path)| own == name && path[0] != *name);
            match (name.as_str(), used) {
                ("crate", _) => at.clear(),
                ("super", _) => at.truncate(at.len() - 1),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => at = child,
                (_, Some((_, used))) => {
                    return self.resolve(&at, &[used, &path[index + 1..]].concat());
                }
                _ => return (index > 0).then_some(at),
            }
        }
        Some(at)
    }

    fn imports(&self, from: &Names) -> BTreeSet<Names> {
        let targets = self.0[from].paths.iter().filter_map(|path| self.resolve(from, path));
        targets.filter(|target| target != from).collect()
    }

    fn circles(&self) -> Vec<Vec<Names>> {
        let all: Vec<Names> = self.0.keys().cloned().collect();
        let mut parts = strongly_connected_components(&all, |from| self.imports(from));
        parts.retain(|part| part.len() > 1);
        parts
    }

    fn upward_imports(&self) -> Vec<String> {
        let layer = |name: &Names| {
            let row = LAYERS.iter().position(|row| row.contains(&name[0].as_str()));
            row.unwrap_or_else(|| panic!("{} has no row in LAYERS", name[0]))
        };
        let mut found = Vec::new();
        for from in self.0.keys().filter(|from| !from.is_empty()) {
            for to in self.imports(from) {
                if to.is_empty() || to[0] != from[0] && layer(&to) <= layer(from) {
                    found.push(format!("{} imports {}", from.join("::"), to.join("::")));
                }
            }
        }
        found
    }
}

fn source(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

#[test]
fn no_import_points_up_a_layer() {
    assert_eq!(Crate::read(&source("src")).upward_imports(), [""; 0]);
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    // The published package has only the first.
    let folders = ["src", "core/src", "pipeline/src", "pipeline/parser/src"].map(source);
    for folder in folders.iter().filter(|folder| folder.exists()) {
        let circles = Crate::read(folder).circles();
        assert!(circles.is_empty(), "{}: {circles:?}", folder.display());
    }
}

#[test]
fn both_faults_are_seen_through_a_re_export() {
    let folder = crate::common::Folder::new();
    folder.write("lib.rs", "mod cli; mod kb; pub use cli::Flag;");
    folder.write("cli.rs", "use crate::kb; pub struct Flag(kb::Event);");
    folder.write("kb/mod.rs", "pub struct Event; fn flag() -> crate::Flag {}");
    let faulty = Crate::read(&folder.path(""));
    assert_eq!(faulty.upward_imports(), ["kb imports cli"]);
    assert_eq!(faulty.circles().len(), 1);
}
