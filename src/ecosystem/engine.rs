//! All that stays the same until a rule changes. Its copies share it.

use std::sync::Arc;

use super::bands::Bands;
use super::layout::Layout;
use super::packed::Packing;
use super::phases::Phase;
use super::rules::Rules;
use super::tiled::Tiling;

pub struct Engine {
    pub rules: Rules,
    pub phases: Vec<Phase>,
    pub layout: Layout,
    pub geometry: Arc<Geometry>,
    pub bands: Bands,
}

/// How a site finds its neighbours.
pub enum Geometry {
    Packed(Box<Packing>),
    Tiled(Tiling),
}

impl Engine {
    /// `order` lists the species in the order in which they act.
    pub fn new(rules: Rules, order: &[usize], layout: Layout) -> Self {
        let geometry = if layout.is_packed {
            Geometry::Packed(Box::new(Packing::new(&layout)))
        } else {
            Geometry::Tiled(Tiling::new(&layout, rules.neighbours))
        };
        Self::with_geometry(rules, order, layout, geometry.into())
    }

    pub fn with_geometry(
        rules: Rules,
        order: &[usize],
        layout: Layout,
        geometry: Arc<Geometry>,
    ) -> Self {
        let phases = Phase::of_turn(&rules, order);
        Self { bands: Bands::new(&layout, &phases), rules, phases, layout, geometry }
    }
}
