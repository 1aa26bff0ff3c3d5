//! Turns the crate's errors into ordinary Python exceptions.

use greenfly::SimulationError;
use greenfly::machine::OutOfMemory;
use greenfly::model::ModelError;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    Simulation(SimulationError),
    /// Raised by Python code, such as the handler of Ctrl-C.
    Python(PyErr),
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Python(error) => error,
            Error::Simulation(SimulationError::Io(error)) => error.into(),
            Error::Simulation(SimulationError::OutOfMemory(cause)) => PyMemoryError::new_err(cause),
            Error::Simulation(error) => PyValueError::new_err(error.to_string()),
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<SimulationError> for Error {
    fn from(error: SimulationError) -> Self {
        Self::Simulation(error)
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::Simulation(error.into())
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Simulation(message.into())
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        error.to_string().into()
    }
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        anyhow::Error::from(error).into()
    }
}
