//! Words one event in three ways, and shows where each participant went.
//!
//! `cargo run --example word_an_event -- demo/demo.model`

use framewright::{Event, Model, Scorer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = Model::open(std::env::args_os().nth(1).ok_or("give the path of a model")?)?;
    let generator = model.generator(Scorer::default())?;
    let event = Event::new("Phosphorylation").with("Cause", "ATM").with("Theme", "p53");
    for candidate in generator.generate(&event, 3)? {
        println!("{:.2}  {}", candidate.score, candidate.text);
        for link in &candidate.links {
            println!("  {} ({}) is the {}", link.entity, link.role, link.slot);
        }
    }
    Ok(())
}
