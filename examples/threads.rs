//! Words every event of a model's own knowledge base, with one generator shared among threads.
//!
//! `cargo run --example threads -- demo/demo.model`

use std::thread;

use framewright::{Error, Event, Generator, Model, Scorer};

fn sentences(generator: &Generator, events: &[Event]) -> Result<Vec<String>, Error> {
    events.iter().map(|event| Ok(generator.generate(event, 1)?.remove(0).text)).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = Model::open(std::env::args_os().nth(1).ok_or("give the path of a model")?)?;
    let generator = &model.generator(Scorer::default())?;
    let events = model.events()?.collect::<Result<Vec<_>, _>>()?;
    let share = events.len().div_ceil(thread::available_parallelism()?.get()).max(1);
    thread::scope(|scope| {
        let spawn = |events| scope.spawn(move || sentences(generator, events));
        for worker in events.chunks(share).map(spawn).collect::<Vec<_>>() {
            let sentences = worker.join().map_err(|_| "a thread panicked")??;
            println!("{}", sentences.join("\n"));
        }
        Ok(())
    })
}
