//! Gives a vector to NumPy without copying it.

use std::any::Any;

use pyo3::prelude::*;
use pyo3::types::PyDict;

pub trait Element: Send + Sync + 'static {
    /// NumPy's name for the type, in this machine's byte order.
    const NAME: &str;
}

impl Element for u8 {
    const NAME: &str = "=u1";
}

impl Element for i16 {
    const NAME: &str = "=i2";
}

impl Element for u32 {
    const NAME: &str = "=u4";
}

impl Element for f64 {
    const NAME: &str = "=f8";
}

/// `numpy.asarray` makes an array of these values, and keeps this object alive for as long.
#[pyclass(frozen, module = "greenfly._native")]
pub struct Array {
    address: usize,
    length: usize,
    element: &'static str,
    /// Rust never looks at the values again, so NumPy may change them.
    _values: Box<dyn Any + Send + Sync>,
}

impl<T: Element> From<Vec<T>> for Array {
    fn from(mut values: Vec<T>) -> Self {
        let (address, length) = (values.as_mut_ptr().expose_provenance(), values.len());
        Self { address, length, element: T::NAME, _values: Box::new(values) }
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.length,))?;
        interface.set_item("typestr", self.element)?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}
