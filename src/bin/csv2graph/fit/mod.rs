//! Fits a population model to a run by least squares on the logarithms, with no starting guess.

mod logistic;
mod lotka_volterra;
mod observations;
mod optimiser;
mod orbit;
#[cfg(test)]
mod tests;

pub use logistic::logistic;
pub use lotka_volterra::lotka_volterra;
pub use observations::Fit;
