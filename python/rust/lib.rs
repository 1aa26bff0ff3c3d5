//! `greenfly._native`: hands the crate's models, worlds and sweeps to the Python in `src/greenfly/`,
//! which checks the types of the arguments and builds the arrays and DataFrames.

mod array;
mod error;
mod model;
mod sweep;
mod threads;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{array::Array, model::Model, sweep::Sweep, world::World};
}
