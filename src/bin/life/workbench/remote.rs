//! Plays a board on a cluster in rounds, each of as many generations as the halo is deep.

use anyhow::{Context, Result};

use greenfly::formats::binary::{Reader, Writer};
use greenfly::grid::Size;
use greenfly::life::chunks::{self, Chunk, MOST_CHUNKS, Word};
use greenfly::life::{Area, Board, Cells, Rule};
use greenfly::machine::check_memory;
use greenfly::machine::cluster::{Cluster, DAMAGED};
use greenfly::machine::signals::StopFlag;
use greenfly::text::with_commas;

/// The memory that a word of cells may take while it is encoded, sent and decoded.
const TRANSFER_BYTES_PER_WORD: u64 = 128;
/// The fewest bytes that a word is encoded in.
const SHORTEST_WORD: u64 = 10;
const TOO_LARGE: &str = "a chunk is too large; use smaller --chunks";

pub struct RemotePlayer {
    cluster: Cluster,
    chunk: Size,
}

impl RemotePlayer {
    pub fn connect(
        board: &Board,
        chunk: Size,
        threads: Option<usize>,
        stop: &StopFlag,
    ) -> Result<Self> {
        let most = board.edges().size().unwrap_or(chunk);
        Ok(Self {
            cluster: Cluster::connect(board.rule().to_string().as_bytes(), threads, stop)?,
            chunk: Size::new(chunk.width.min(most.width), chunk.height.min(most.height)),
        })
    }

    /// Returns the halo's depth. A round costs far more than a small chunk's generations, so small
    /// chunks get deep halos. The depth is even, so that blinkers look still from one round to the
    /// next.
    fn halo(&self) -> u32 {
        let side = self.chunk.width.min(self.chunk.height);
        (side / 8).clamp(side.clamp(8, 64), 1024) & !1
    }

    /// Plays one round, of at most that many generations.
    pub fn advance(&mut self, board: &mut Board, most: u64) -> Result<()> {
        let generations = most.min(self.halo().into());
        let chunks = chunks::cut(board, self.chunk, generations as u32)?.with_context(|| {
            format!(
                "the pattern needs over {} chunks; use larger --chunks",
                with_commas(MOST_CHUNKS as u64)
            )
        })?;
        let largest = chunks.iter().map(|(_, chunk)| chunk.words.len()).max().unwrap_or(0);
        check_memory(largest as u64 * TRANSFER_BYTES_PER_WORD).context(TOO_LARGE)?;
        let (corners, chunks): (Vec<_>, Vec<_>) = chunks.into_iter().unzip();
        let (mut corners, mut cells) = (corners.into_iter(), Cells::default());
        let pieces = chunks.into_iter().map(|chunk| encode(&chunk, generations));
        self.cluster.map(pieces, |answer| {
            let ((left, top), words) =
                corners.next().zip(read_words(Reader::new(answer))).context(DAMAGED)?;
            Ok(words
                .into_iter()
                .try_for_each(|((x, y), word)| cells.set_word((left + x, top + y), word))?)
        })?;
        let repeats = cells.words().eq(board.cells().words());
        let played = if repeats { most - most % generations } else { generations };
        *board = board.with_cells(cells, board.generation + played);
        Ok(())
    }
}

/// Plays one chunk for one round, on a worker.
pub fn play_piece(rule: &[u8], piece: &[u8]) -> Result<Vec<u8>> {
    let rule: Rule =
        str::from_utf8(rule).ok().and_then(|rule| rule.parse().ok()).context(DAMAGED)?;
    check_memory(piece.len() as u64 / SHORTEST_WORD * TRANSFER_BYTES_PER_WORD)
        .context(TOO_LARGE)?;
    let (chunk, generations) = decode(Reader::new(piece)).context(DAMAGED)?;
    Ok(with_words(Writer::default(), &chunk.play(rule, generations)?))
}

fn encode(chunk: &Chunk, generations: u64) -> Vec<u8> {
    let (mut out, Area { corner, width, height }) = (Writer::default(), chunk.middle);
    out.number(generations).number(chunk.size.width).number(chunk.size.height);
    out.number(corner.0 as u64).number(corner.1 as u64).number(width).number(height);
    with_words(out, &chunk.words)
}

fn decode(mut input: Reader) -> Option<(Chunk, u64)> {
    let (generations, size) = (input.number()?, Size::new(input.number()?, input.number()?));
    let corner = (input.number()?, input.number()?);
    let middle = Area { corner, width: input.number()?, height: input.number()? };
    Some((Chunk { size, middle, words: read_words(input)? }, generations))
}

fn with_words(mut out: Writer, words: &[Word]) -> Vec<u8> {
    for &((x, y), word) in words {
        out.number(x as u64).number(y as u64).bytes(&word.to_le_bytes());
    }
    out.0
}

fn read_words(mut input: Reader) -> Option<Vec<Word>> {
    let mut words = Vec::new();
    while !input.0.is_empty() {
        let point = (input.number()?, input.number()?);
        words.push((point, u64::from_le_bytes(input.bytes()?.try_into().ok()?)));
    }
    Some(words)
}
