//! Reading events through the library, from memory, and stopping on request.

use framewright::{
    Description, DescriptionSink, Error, Input, InputError, Model, Reading, Remarks, Stop,
};

const FACTS: &str = "subject,predicate,object\nTIRAP,recruits,MYD88\nATM,activates,\nBRAF,binds,RAF1\nSRC,binds,FAK\n";

#[derive(Default)]
struct Texts {
    texts: Vec<String>,
    remarks: Vec<String>,
    /// It is requested at the first description.
    stop: Stop,
}

impl Remarks for Texts {
    type Error = Error;

    fn warning(&mut self, text: &str) -> Result<(), Error> {
        self.remarks.push(text.into());
        Ok(())
    }

    fn left_out(&mut self, error: InputError) -> Result<(), Error> {
        self.warning(&error.to_string())
    }
}

impl DescriptionSink for Texts {
    fn description(&mut self, description: Description, _: bool) -> Result<(), Error> {
        self.texts.push(description.text);
        self.stop.request();
        Ok(())
    }
}

fn facts() -> Reading {
    Reading::of([Input::Text { name: "facts".into(), text: FACTS.into() }])
}

#[test]
fn a_text_in_memory_is_read_as_a_file_is() {
    let (model, mut sink) = (Model::priors().unwrap(), Texts::default());
    let report = model.describer().unwrap().read_and_describe(&facts(), &mut sink).unwrap();
    assert_eq!(sink.texts, ["TIRAP recruits MYD88.", "BRAF binds RAF1.", "SRC binds FAK."]);
    assert_eq!((report.events, report.left_out), (3, 1));
    assert!(sink.remarks[0].starts_with("facts:3: "), "{:?}", sink.remarks);
}

#[test]
fn a_stop_ends_the_descriptions_with_an_error() {
    let (model, reading) = (Model::priors().unwrap(), facts());
    let mut sink = Texts { stop: reading.stop.clone(), ..Texts::default() };
    let result = model.describer().unwrap().read_and_describe(&reading, &mut sink);
    assert!(matches!(result, Err(Error::Stopped(_))));
    assert!(sink.texts.len() < 3);
}
