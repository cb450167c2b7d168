//! The parts of a value in a file, by name, so that they can be found in another text of it.

use std::borrow::Cow;

use super::{Node, syntax::Shape};

/// One step into a value.
pub struct Part<'a> {
    /// What a path calls it.
    pub name: Cow<'a, str>,
    /// An item of a list has none.
    pub key: Option<Node<'a>>,
    pub value: Node<'a>,
}

/// An item of a list goes by its `id`, or else its `name`, or else its place.
pub fn parts(node: Node<'_>) -> Vec<Part<'_>> {
    let holder = node.as_struct().unwrap_or(node);
    if matches!(holder.shape(), Shape::Struct | Shape::Map) {
        let part = |(key, value)| Part { name: words(key), key: Some(key), value };
        return holder.pairs().map(part).collect();
    }
    let items = holder.children().enumerate().map(|(place, value)| {
        let name = value.as_struct().and_then(|it| it.field("id").or_else(|| it.field("name")));
        Part { name: name.map_or_else(|| place.to_string().into(), words), key: None, value }
    });
    items.collect()
}

fn words(node: Node<'_>) -> Cow<'_, str> {
    match node.shape() {
        Shape::Text => node.text().unwrap_or_default(),
        Shape::Word => node.head().into(),
        _ => node.source().into(),
    }
}

pub fn without_some(node: Node<'_>) -> Node<'_> {
    match (node.shape(), node.head()) {
        (Shape::Tuple, "Some") => node.children().next().unwrap_or(node),
        _ => node,
    }
}
