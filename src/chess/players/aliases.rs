use foldhash::HashMap;

/// Spellings that count as another name. No alias has aliases of its own.
#[derive(Clone, Default, PartialEq)]
pub struct Aliases {
    players: HashMap<String, String>,
}

impl FromIterator<(String, String)> for Aliases {
    /// From pairs of an alias and its player.
    fn from_iter<Pairs: IntoIterator<Item = (String, String)>>(pairs: Pairs) -> Aliases {
        Aliases {
            players: pairs.into_iter().collect(),
        }
    }
}

impl Aliases {
    /// The name that a spelling counts as.
    pub fn player<'a>(&'a self, spelling: &'a str) -> &'a str {
        self.players.get(spelling).map_or(spelling, String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    pub fn is_alias(&self, spelling: &str) -> bool {
        self.players.contains_key(spelling)
    }

    /// Each alias with its player, in no order.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.players.iter();
        pairs.map(|(alias, player)| (alias.as_str(), player.as_str()))
    }

    /// A player's own name, and then the aliases.
    pub fn spellings<'a>(&'a self, player: &'a str) -> impl Iterator<Item = &'a str> {
        let own = self.pairs().filter(move |&(_, known)| known == player);
        [player].into_iter().chain(own.map(|(alias, _)| alias))
    }

    /// Makes some spellings count as a player, or as the player whose alias that one is.
    pub fn add(&mut self, player: &str, spellings: &[String]) {
        let known = self.player(player).to_owned();
        // A player who is among the spellings changes places with their own alias.
        let player = if spellings.contains(&known) {
            player
        } else {
            &known
        };
        for spelling in spellings {
            self.join(player, spelling);
        }
    }

    /// Makes a spelling, and any aliases that it had, count as a player, who stops being an alias.
    fn join(&mut self, player: &str, spelling: &str) {
        for known in self.players.values_mut().filter(|known| *known == spelling) {
            player.clone_into(known);
        }
        self.players.insert(spelling.to_owned(), player.to_owned());
        self.players.remove(player);
    }

    /// Returns whether it was an alias.
    pub fn remove(&mut self, alias: &str) -> bool {
        self.players.remove(alias).is_some()
    }
}
