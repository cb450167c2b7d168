//! Tables whose columns are as wide as what is in them.

use unicode_width::UnicodeWidthStr;

/// A line for each row. The first column is set to the left, and the others to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for row in &rows {
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.width());
            text += &if column == 0 {
                format!("  {cell}{padding}")
            } else {
                format!("   {padding}{cell}")
            };
        }
        text += "\n";
    }
    text
}

pub fn row<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    cells.into_iter().map(String::from).collect()
}

/// A share from 0 to 1, as "12.5%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// "12.5% to 25.0%".
pub fn percent_range([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}
