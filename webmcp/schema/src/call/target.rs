//! The path and query of a call, from its arguments.

use crate::input::REQUIRED;
use crate::text::{append, cut};
use crate::{FieldErrors, Json, View};

enum Piece<'a> {
    Literal(&'a str),
    Parameter { name: &'a str, wildcard: bool },
}

/// The names in an axum path template: `id` and `rest` for `/notes/{id}/{*rest}`.
pub fn path_parameters(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| match piece {
        Piece::Parameter { name, .. } => Some(name),
        Piece::Literal(_) => None,
    })
}

/// Fills an axum path template from the arguments of the same names.
///
/// Each argument becomes one encoded segment, and a wildcard's one for each part between slashes.
/// An empty segment, `.` and `..` are refused, since they would lead to another route.
pub fn fill_path<J: Json>(template: &str, arguments: &J) -> Result<String, FieldErrors> {
    let (mut path, mut errors) = (String::new(), FieldErrors::new());
    for piece in pieces(template) {
        match piece {
            Piece::Literal(text) => path.push_str(text),
            Piece::Parameter { name, wildcard } => {
                match segments(arguments.member(name).as_deref(), wildcard) {
                    Ok(segments) => path.push_str(&segments),
                    Err(message) => errors.at_key(name, message),
                }
            }
        }
    }
    errors.into_result().map(|()| path)
}

/// The strings, numbers and booleans among the arguments, as a query with no leading `?`.
pub fn query_string<J: Json>(arguments: &J) -> String {
    let mut query = String::new();
    for (key, argument) in arguments.members() {
        if let Some(text) = scalar_text(&*argument) {
            let pair = J::encode_component(&key) + "=" + &J::encode_component(&text);
            append(&mut query, "&", &pair);
        }
    }
    query
}

fn segments<J: Json>(argument: Option<&J>, wildcard: bool) -> Result<String, &'static str> {
    let argument = argument.filter(|argument| !matches!(argument.view(), View::Null));
    let text = scalar_text(argument.ok_or(REQUIRED)?)
        .ok_or("Must be a string, a number or a boolean, since it is part of the path.")?;
    let (mut segments, mut rest) = (String::new(), Some(text.as_str()));
    while let Some(text) = rest {
        let segment;
        (segment, rest) = if wildcard {
            cut(text, b'/')
        } else {
            (text, None)
        };
        if matches!(segment, "" | "." | "..") {
            return Err("Must not be empty, \".\" or \"..\", since it is part of the path.");
        }
        append(&mut segments, "/", &J::encode_component(segment));
    }
    Ok(segments)
}

fn scalar_text<J: Json>(value: &J) -> Option<String> {
    match value.view() {
        View::String(text) => Some(text.into_owned()),
        View::Number(_) | View::Bool(_) => {
            Some(value.to_integer().as_ref().unwrap_or(value).to_text())
        }
        _ => None,
    }
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        // A doubled brace stands for the brace itself.
        for (doubled, brace) in [("{{", "{"), ("}}", "}")] {
            if let Some(after) = rest.strip_prefix(doubled) {
                rest = after;
                return Some(Piece::Literal(brace));
            }
        }
        if let Some((inside, Some(after))) = rest.strip_prefix('{').map(|open| cut(open, b'}')) {
            rest = after;
            let name = inside.strip_prefix('*').unwrap_or(inside);
            let wildcard = name.len() < inside.len();
            return Some(Piece::Parameter { name, wildcard });
        }
        let brace = rest.bytes().skip(1).position(|b| matches!(b, b'{' | b'}'));
        let (literal, after) = rest.split_at_checked(brace.map_or(rest.len(), |at| at + 1))?;
        rest = after;
        (!literal.is_empty()).then_some(Piece::Literal(literal))
    })
}
