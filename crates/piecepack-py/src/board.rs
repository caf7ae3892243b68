//! A drawn position, for `print` and for notebooks.

use piecepack_table::{Picture, Span, Tint};
use pyo3::prelude::*;

/// A position as one seat or a spectator sees it. Print it, or end a notebook's cell with it.
#[pyclass(frozen, module = "piecepack")]
pub(crate) struct Board {
    text: String,
    html: String,
}

impl From<Picture> for Board {
    fn from(picture: Picture) -> Self {
        let lines: Vec<String> =
            picture.lines().map(|line| line.iter().map(html).collect()).collect();
        let html = format!("<pre style=\"line-height:1.25\">{}</pre>", lines.join("\n"));
        Self { text: picture.to_string().trim_end().to_owned(), html }
    }
}

#[pymethods]
impl Board {
    pub(crate) fn __repr__(&self) -> String {
        self.text.clone()
    }

    pub(crate) fn _repr_html_(&self) -> String {
        self.html.clone()
    }

    #[staticmethod]
    fn _restore(text: String, html: String) -> Self {
        Self { text, html }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, &str))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (&self.text, &self.html)))
    }
}

/// The colours can be read on a light ground and on a dark one.
fn html(span: &Span) -> String {
    let text = span.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let style = match span.tint {
        Tint::Strong => "font-weight:bold",
        Tint::Faint => "opacity:0.6",
        Tint::Marked => "font-weight:bold;text-decoration:underline",
        Tint::Red => "color:#d6402b",
        Tint::Yellow => "color:#b58100",
        Tint::Brown => "color:#a5673a",
        Tint::Blue => "color:#3478d6",
        Tint::Green => "color:#14926b",
        Tint::OnRed => "color:#fff;background:#a8321f",
        Tint::OnBlue => "color:#fff;background:#24549c",
        _ => return text,
    };
    format!("<span style=\"{style}\">{text}</span>")
}
