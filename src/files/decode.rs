//! Reads a draft from the tree, noting each mistake and carrying on.
//!
//! Serde stops at an error, so this gives it none. What cannot be read is reported on its node, and
//! a blank takes its place: the largest number, an empty text or list, the first variant. The
//! validator refuses those or makes nothing of them, and what it says of them is not shown.

use serde::{
    Deserializer,
    de::{
        DeserializeOwned, DeserializeSeed, EnumAccess, Expected, IntoDeserializer, VariantAccess,
        Visitor,
        value::{Error, MapDeserializer, SeqDeserializer},
    },
};

use super::{Node, syntax::Shape};

/// As many as the largest map has cells. It bounds the memory until the validator's limits apply.
const MAX_ITEMS: usize = 1 << 20;

/// How the variants with values are written, for the message when one is not.
const USAGES: [&str; 24] = [
    "Round(number)",
    r#"Dead(["id", ...])"#,
    r#"Hurt("id", hp)"#,
    r#"At(Unit("id"), [(x, y), ...])"#,
    r#"Held("team", [(x, y), ...], rounds)"#,
    "All([condition, ...])",
    "Any([condition, ...])",
    r#"Unit("id")"#,
    r#"Team("name")"#,
    r#"Win("team")"#,
    r#"Lose("team")"#,
    r#"Arrive(["id", ...])"#,
    r#"Say("text")"#,
    r#"Stance(["id", ...], stance)"#,
    "Guard(radius)",
    "Goto((x, y))",
    "Cell(dx, dy)",
    r#"Cast("spell", target)"#,
    r#"Select("id")"#,
    r#"Walk("id", (x, y))"#,
    r#"Attack("id", "target's id")"#,
    r#"Guess("enemy's id", "target's id")"#,
    "Within(rounds)",
    r#"Goal("text", condition)"#,
];

fn usage(variant: &str) -> Option<String> {
    let usage = USAGES.iter().find(|usage| usage.split('(').next() == Some(variant))?;
    Some(format!("`{usage}`"))
}

impl Node<'_> {
    /// The value as a draft, with blanks for its mistakes. `None` if there are too many of those.
    pub(super) fn decode<T: DeserializeOwned>(self) -> Option<T> {
        let draft = self.check(T::deserialize(Decoder::Present(self)))?;
        if self.document.is_full() { None } else { Some(draft) }
    }
}

#[derive(Clone, Copy)]
enum Decoder<'a> {
    Present(Node<'a>),
    /// A `field` that `holder` leaves out. That is fine for an option, a flag, a list or a table.
    Absent {
        holder: Node<'a>,
        what: &'a str,
        field: &'static str,
    },
    /// In place of something that has been reported.
    Blank,
}

impl<'a> Decoder<'a> {
    fn optional(self) -> Option<Node<'a>> {
        match self {
            Self::Present(node) => Some(node),
            Self::Absent { .. } | Self::Blank => None,
        }
    }

    fn required(self) -> Option<Node<'a>> {
        if let Self::Absent { holder, what, field } = self {
            holder.report_missing(what, field);
        }
        self.optional()
    }

    /// A number that fits between `least` and `most`. One that is too large becomes `most`, so that
    /// the validator can name the true limit.
    fn integer(self, least: i64, most: i64) -> i64 {
        let Some(node) = self.required() else { return most };
        match node.integer() {
            Some(..0) if least == 0 => node.error("this number cannot be negative"),
            Some(number) if (least..=most).contains(&number) => return number,
            Some(number) => {
                node.document.mark_clamped(node);
                return number.clamp(least, most);
            }
            None => {}
        }
        most
    }

    /// The items of a list, or the keys and values of a table.
    fn children(self, shape: Shape, wanted: &str) -> impl Iterator<Item = Self> + use<'a> {
        let sound = self.optional().and_then(|node| {
            if node.shape() != shape {
                return node.mismatch(wanted);
            }
            let items = node.children().count() / if shape == Shape::Map { 2 } else { 1 };
            node.validate(|spot| spot.limit(items, MAX_ITEMS, "entries here"))?;
            Some(node)
        });
        let children = sound.into_iter().flat_map(Node::children);
        children.take_while(|child| !child.document.is_full()).map(Self::Present)
    }

    /// Visits the values of a tuple or a variant. There are `length`, as in the `form` given.
    fn visit_members<'de, V: Visitor<'de>>(
        self,
        length: usize,
        form: impl Fn() -> String,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let members = self.required().and_then(|node| node.members(length, form));
        let members = members.into_iter().flatten().map(Self::Present);
        visitor.visit_seq(SeqDeserializer::new(members.chain(std::iter::repeat(Self::Blank))))
    }

    /// Visits every field of a struct in its order, so that serde never misses one.
    fn visit_fields<'de, V: Visitor<'de>>(
        self,
        what: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let holder = self.required().and_then(|node| node.checked_struct(what, fields));
        let value_of = |&field: &&'static str| match holder {
            Some(holder) => holder
                .field(field)
                .map_or(Decoder::Absent { holder, what, field }, Decoder::Present),
            None => Decoder::Blank,
        };
        visitor.visit_seq(SeqDeserializer::new(fields.iter().map(value_of)))
    }
}

impl IntoDeserializer<'_> for Decoder<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! integers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.visit_i64(self.integer(<$type>::MIN.into(), <$type>::MAX.into()))
        }
    )*};
}

impl<'de> Deserializer<'de> for Decoder<'_> {
    type Error = Error;

    integers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32);
    integers!(deserialize_i16 i16, deserialize_i32 i32);

    // No draft has these.
    serde::forward_to_deserialize_any! {
        i8 i64 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct
        identifier ignored_any
    }

    /// Only a [`Keyword`](super::draft::Keyword) leaves its type open.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let word = self.required().and_then(|node| node.bare_word(&expected(&visitor)));
        visitor.visit_str(&word.unwrap_or_default())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let known = [("true", true), ("false", false)];
        let flag = self.optional().and_then(|node| match node.shape() {
            Shape::Word => node.keyword("value", &known),
            _ => node.mismatch("`true` or `false`"),
        });
        // Flags are mostly written to set them, so `yes` or `1` is likely to mean `true`.
        visitor.visit_bool(flag.unwrap_or(self.optional().is_some()))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Some(node) = self.required() else { return visitor.visit_str("") };
        // A name without its quotes is still known, so that each use of it is no further error.
        let unquoted = if node.shape() == Shape::Word { node.source() } else { "" };
        visitor.visit_str(&node.text().unwrap_or(unquoted.into()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.optional().is_some() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(self.children(Shape::List, "a list in `[ ]`")))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut children = self.children(Shape::Map, &expected(&visitor));
        let entries = std::iter::from_fn(|| Some((children.next()?, children.next()?)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit_members(length, || format!("{length} numbers in `( )`"), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit_fields(&expected(&visitor), fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let known: Vec<_> = variants.iter().map(|&name| (name, name)).collect();
        let what = expected(&visitor);
        let noun = what.split_once(' ').map_or(what.as_str(), |(_article, noun)| noun);
        let name = self.required().and_then(|node| {
            // As in `At("id", ...)`, where the text is a value and its variant has been left out.
            let is_variant =
                |name: &&str| node.source().trim_matches('"').eq_ignore_ascii_case(name);
            match usage(variants[0]) {
                Some(usage) if node.shape() == Shape::Text && !variants.iter().any(is_variant) => {
                    node.mismatch(&format!("{what}, such as {usage}"))
                }
                _ => node.variant(noun, &known),
            }
        });
        visitor.visit_enum(match name {
            Some(name) => Variant { name, decoder: self },
            None => Variant { name: variants[0], decoder: Self::Blank },
        })
    }
}

/// What a type's `#[serde(expecting)]` calls it, such as "a unit".
fn expected(visitor: &dyn Expected) -> String {
    visitor.to_string()
}

struct Variant<'a> {
    name: &'static str,
    decoder: Decoder<'a>,
}

impl Variant<'_> {
    fn form(&self, values: &str) -> String {
        usage(self.name).unwrap_or_else(|| format!("{values} in `{}(...)`", self.name))
    }
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(self.name.into_deserializer())?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if let Some(node) = self.decoder.optional() {
            node.check_is_bare();
        }
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let inner = self.decoder.optional().and_then(|node| {
            // As in `Goto(3, 2)`, where the variant's parentheses serve for its tuple too.
            if node.children().count() > 1 && node.children().all(|it| it.shape() == Shape::Number)
            {
                return Some(node);
            }
            node.members(1, || self.form("one value"))?.next()
        });
        seed.deserialize(inner.map_or(Decoder::Blank, Decoder::Present))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.decoder.visit_members(length, || self.form(&format!("{length} values")), visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.decoder.visit_fields(&format!("`{}`", self.name), fields, visitor)
    }
}
