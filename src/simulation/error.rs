use std::io;

use crate::machine::OutOfMemory;
use crate::text::printable;
use crate::world::WorldError;

/// Why a [`Simulation`](crate::Simulation) cannot be made, changed, saved or loaded. Its text
/// names the cause and, where there is one, a way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// A name, a value or a saved world is wrong.
    #[error("{}", printable(.0))]
    Invalid(String),
    /// The system refused the memory.
    #[error("{0}")]
    OutOfMemory(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[doc(hidden)]
impl From<String> for SimulationError {
    fn from(message: String) -> Self {
        Self::Invalid(message)
    }
}

#[doc(hidden)]
impl From<WorldError> for SimulationError {
    fn from(error: WorldError) -> Self {
        anyhow::Error::from(error).into()
    }
}

#[doc(hidden)]
impl From<anyhow::Error> for SimulationError {
    fn from(error: anyhow::Error) -> Self {
        let (message, cause) = (format!("{error:#}"), error.root_cause());
        match (cause.downcast_ref(), cause.downcast_ref::<io::Error>()) {
            (Some(WorldError::OutOfMemory { .. }), _) => Self::OutOfMemory(message),
            _ if cause.is::<OutOfMemory>() => Self::OutOfMemory(message),
            (_, Some(cause)) => Self::Io(io::Error::new(cause.kind(), message)),
            _ => Self::Invalid(message),
        }
    }
}
