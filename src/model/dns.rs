//! One spelling for DNS names.

/// Lower case, without the closing dot, and with Route 53's octal escapes undone.
pub fn canonical(name: &str) -> String {
    let unescaped = name.contains('\\').then(|| unescape(name));
    unescaped.as_deref().unwrap_or(name).trim_end_matches('.').to_lowercase()
}

/// Route 53 returns every byte beyond `a-z0-9-_` as three octal digits, so `*` is `\052`.
pub fn unescape(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        rest = match rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', tail @ ..] => {
                bytes.push((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'));
                tail
            }
            [byte, tail @ ..] => {
                bytes.push(*byte);
                tail
            }
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_agree() {
        assert_eq!(canonical(r"\052.Preview.example.com."), "*.preview.example.com");
        assert_eq!(canonical(r"caf\303\251.example.com"), "café.example.com");
        assert_eq!(canonical(r"a\999.b\0"), r"a\999.b\0");
    }
}
