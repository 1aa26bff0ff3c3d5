/// Returns the arrowhead that is nearest to a direction.
pub fn arrowhead(right: f64, up: f64) -> char {
    match (right.abs() >= up.abs(), right > 0.0, up > 0.0) {
        (true, true, _) => '►',
        (true, false, _) => '◄',
        (false, _, true) => '▲',
        (false, _, false) => '▼',
    }
}
