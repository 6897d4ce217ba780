//! Finds an item in source text. A span will not do: metadata has only a function's head, and a macro has
//! consumed its attributes.

use std::ops::Range;

use rustc_lexer::{DocStyle, FrontmatterAllowed, TokenKind};

/// A token that is neither space nor a plain comment, or a whole group by its opening delimiter.
struct Tree {
    kind: TokenKind,
    range: Range<usize>,
}

/// The bytes of the innermost item that holds `offset`, with its attributes and documentation.
pub fn item_around(text: &str, offset: usize) -> Option<Range<usize>> {
    let mut scope = 0..text.len();
    let mut found = None;
    loop {
        let trees = trees(text, scope);
        let Some(at) = trees.iter().position(|tree| tree.range.contains(&offset)) else { return found };
        let first = (0..at).rfind(|&index| ends_item(&trees, index)).map_or(0, |index| index + 1);
        let last = (at..trees.len()).find(|&index| ends_item(&trees, index)).unwrap_or(trees.len() - 1);
        // A piece of a macro's arguments means little without the call.
        let is_function = |tree: &Tree| &text[tree.range.clone()] == "fn";
        if found.is_none()
            || trees[first..=last].iter().any(is_function)
            || is_macro_call(&trees[first..=last])
        {
            found = Some(trees[first].range.start..trees[last].range.end);
        }
        if !opens(trees[at].kind) {
            return found;
        }
        scope = trees[at].range.start + 1..trees[at].range.end - 1;
    }
}

fn opens(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::OpenBrace | TokenKind::OpenParen | TokenKind::OpenBracket)
}

fn is_macro_call(item: &[Tree]) -> bool {
    item.windows(2).any(|pair| pair[0].kind == TokenKind::Bang && opens(pair[1].kind))
}

fn ends_item(trees: &[Tree], index: usize) -> bool {
    match trees[index].kind {
        TokenKind::Semi
        | TokenKind::LineComment { doc_style: Some(DocStyle::Inner) }
        | TokenKind::BlockComment { doc_style: Some(DocStyle::Inner), .. } => true,
        // Unless it is a const argument, as in `Tile<{ N * 2 }>`.
        TokenKind::OpenBrace => {
            !trees.get(index + 1).is_some_and(|next| matches!(next.kind, TokenKind::Gt | TokenKind::Comma))
        }
        // An inner attribute.
        TokenKind::OpenBracket => {
            index >= 2
                && trees[index - 2].kind == TokenKind::Pound
                && trees[index - 1].kind == TokenKind::Bang
        }
        _ => false,
    }
}

fn trees(text: &str, scope: Range<usize>) -> Vec<Tree> {
    let mut trees: Vec<Tree> = Vec::new();
    let (mut end, mut depth) = (scope.start, 0usize);
    for token in rustc_lexer::tokenize(&text[scope], FrontmatterAllowed::No) {
        let range = end..end + token.len as usize;
        end = range.end;
        match token.kind {
            TokenKind::Whitespace
            | TokenKind::LineComment { doc_style: None }
            | TokenKind::BlockComment { doc_style: None, .. } => {}
            TokenKind::CloseBrace | TokenKind::CloseParen | TokenKind::CloseBracket if depth > 0 => {
                depth -= 1;
                trees.last_mut().expect("a group is open").range.end = end;
            }
            kind => {
                if depth == 0 {
                    trees.push(Tree { kind, range });
                }
                depth += usize::from(opens(kind));
            }
        }
    }
    // A group that never closes means that the file has changed since rustc read it.
    if depth == 0 { trees } else { Vec::new() }
}
