//! Where the results of reading go.

use crate::document::Description;
use crate::error::Error;
use crate::event::Event;
use crate::input::InputError;

/// Is told of the faults in the input. An error from any method ends the reading.
pub trait Remarks {
    /// The caller's own error.
    type Error: From<Error>;

    /// Something may be wrong with the input.
    fn warning(&mut self, text: &str) -> Result<(), Self::Error>;

    /// An event or a file cannot be read.
    fn left_out(&mut self, error: InputError) -> Result<(), Self::Error>;
}

/// Takes events as they are read.
pub trait EventSink: Remarks {
    /// Takes an event. Those of ontologies come last, and `position` rises with the place in the input.
    fn event(&mut self, event: Event, position: usize) -> Result<(), Self::Error>;

    /// The next event may have to wait for more input.
    fn pause(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Takes descriptions as they are written.
pub trait DescriptionSink: Remarks {
    /// Takes the description of a group, and is told whether the input has no other group.
    fn description(&mut self, description: Description, is_alone: bool) -> Result<(), Self::Error>;
}
