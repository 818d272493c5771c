use std::io::Read;

fn main() {
    const MOST: usize = 5_000_000;
    let mut composite = vec![false; MOST + 1];
    let mut count = vec![0u32; MOST + 1];
    for i in 2..=MOST {
        count[i] = count[i - 1] + u32::from(!composite[i]);
        if !composite[i] {
            (2 * i..=MOST).step_by(i).for_each(|j| composite[j] = true);
        }
    }
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    for token in text.split_whitespace().skip(1) {
        println!("{}", count[token.parse::<usize>().unwrap()]);
    }
}
