//! The types of number that an observation can be given in.

use half::f16;
use half::slice::HalfFloatSliceExt;
use piecepack_core::Encoding;

pub(super) trait Precision: numpy::Element + Copy + Default {
    /// Overwrites `row` with a view. `scratch` is as long as the row.
    fn observe<G: Encoding>(rules: &G, view: &G::View, row: &mut [Self], scratch: &mut [f32]);
}

impl Precision for f32 {
    fn observe<G: Encoding>(rules: &G, view: &G::View, row: &mut [Self], _: &mut [f32]) {
        row.fill(0.0);
        rules.observe(view, row);
    }
}

impl Precision for f16 {
    fn observe<G: Encoding>(rules: &G, view: &G::View, row: &mut [Self], scratch: &mut [f32]) {
        f32::observe(rules, view, scratch, &mut []);
        row.convert_from_f32_slice(scratch);
    }
}

impl Precision for u8 {
    fn observe<G: Encoding>(rules: &G, view: &G::View, row: &mut [Self], _: &mut [f32]) {
        row.fill(0);
        rules.observe_bytes(view, row);
    }
}
