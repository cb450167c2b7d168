//! The value of `simulate --sweep`.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

const MAX_VALUES: usize = 1000;

#[derive(Clone)]
pub struct Sweep {
    pub path: String,
    pub values: Vec<i64>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, list) = text
            .rsplit_once('=')
            .filter(|(path, _)| !path.trim().is_empty())
            .ok_or("write it as PATH=VALUES, such as rules.round_limit=10..40:10")?;
        if path.ends_with("..") {
            return Err("write a range as FROM..TO, which has both ends".into());
        }
        let mut values = Vec::new();
        for item in list.split(',') {
            values.extend(range(item)?.take(MAX_VALUES + 1));
            if values.len() > MAX_VALUES {
                return Err(format!("there are more than {MAX_VALUES} values: add a `:STEP`"));
            }
        }
        Ok(Self { path: path.trim().nfc().collect(), values })
    }
}

/// `N`, `FROM..TO` or `FROM..TO:STEP`.
fn range(text: &str) -> Result<impl Iterator<Item = i64>, String> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..").unwrap_or((ends, ends));
    let (from, to) = (number(from)?, number(to)?);
    if from > to {
        return Err(format!("the range runs backwards: write {to}..{from}"));
    }
    match usize::try_from(number(step)?) {
        Ok(step @ 1..) => Ok((from..=to).step_by(step)),
        _ => Err("the step must be 1 or more".into()),
    }
}

fn number(text: &str) -> Result<i64, String> {
    text.trim().parse().map_err(|_| format!("`{}` is not a whole number", text.escape_debug()))
}
