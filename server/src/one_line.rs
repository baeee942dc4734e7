/// `text` on one line that cannot reorder what is around it: `<bdi>` does not contain a stray
/// end-of-isolate character.
pub(crate) fn one_line(text: &str) -> String {
    let steers_direction = |c: &char| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text: String = text.chars().filter(|c| !steers_direction(c)).collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
