//! A male for each female at the least total cost, with a limit on each male's females.
//!
//! This is the Hungarian method by shortest paths. Each female in turn takes a male, who if he is full passes
//! one of his females to another, and so on by the cheapest chain that ends at a male with room. Males are not
//! repeated once for each place, as a general solver would need, so a high limit costs nothing.

/// Each female's male, for as many females as can have one. `costs[female][male]` is at most 1, or
/// else infinite if the two may not mate.
pub fn best_matings(mut costs: Vec<Vec<f64>>, room: &[usize]) -> Vec<Option<usize>> {
    // One more male stands for going without. He costs more than any plan could save by using him.
    let going_without = costs.len() as f64 + 1.0;
    for row in &mut costs {
        row.push(going_without);
    }
    let males = room.len() + 1;
    let mut plan = Plan {
        costs: &costs,
        room: [room, &[usize::MAX]].concat(),
        females_of: vec![Vec::new(); males],
        prices: vec![0.0; males],
        transfers: vec![Vec::new(); males],
    };
    for female in 0..costs.len() {
        plan.add(female);
    }
    let mut chosen = vec![None; costs.len()];
    for (male, females) in plan.females_of[..room.len()].iter().enumerate() {
        for &female in females {
            chosen[female] = Some(male);
        }
    }
    chosen
}

struct Plan<'a> {
    costs: &'a [Vec<f64>],
    /// The most females that each male may take.
    room: Vec<usize>,
    females_of: Vec<Vec<usize>>,
    /// With these added to the costs, every female is with a male who is cheapest for her.
    prices: Vec<f64>,
    /// For a full male, the least cost of passing one of his females to each other. Empty until it is needed.
    transfers: Vec<Vec<f64>>,
}

impl Plan<'_> {
    fn add(&mut self, female: usize) {
        let priced = self.costs[female].iter().zip(&self.prices);
        let mut distances: Vec<f64> = priced.map(|(cost, price)| cost + price).collect();
        let mut givers: Vec<Option<usize>> = vec![None; distances.len()];
        let mut unvisited: Vec<usize> = (0..distances.len()).collect();
        let mut visited = Vec::new();
        let mut male = loop {
            let male = unvisited.remove(self.nearest(&unvisited, &distances));
            if self.females_of[male].len() < self.room[male] {
                break male;
            }
            visited.push(male);
            self.work_out_transfers(male);
            let so_far = distances[male] - self.prices[male];
            for &other in &unvisited {
                let distance = so_far + self.transfers[male][other] + self.prices[other];
                if distance < distances[other] {
                    distances[other] = distance;
                    givers[other] = Some(male);
                }
            }
        };
        for full in visited {
            self.prices[full] += distances[male] - distances[full];
        }
        while let Some(giver) = givers[male] {
            let (place, _) = self.cheapest_transfer(giver, male);
            let passed = self.females_of[giver].swap_remove(place);
            self.give(male, passed);
            male = giver;
        }
        self.give(male, female);
    }

    /// His place in the list. Among equals the least used goes first, which spreads the matings.
    fn nearest(&self, males: &[usize], distances: &[f64]) -> usize {
        let rank = |place: usize| (distances[males[place]], self.females_of[males[place]].len());
        (1..males.len()).fold(0, |best, place| {
            if rank(place) < rank(best) {
                place
            } else {
                best
            }
        })
    }

    fn give(&mut self, male: usize, female: usize) {
        self.females_of[male].push(female);
        self.transfers[male].clear();
    }

    fn work_out_transfers(&mut self, giver: usize) {
        let transfers = &mut self.transfers[giver];
        if !transfers.is_empty() {
            return;
        }
        transfers.resize(self.prices.len(), f64::INFINITY);
        for &female in &self.females_of[giver] {
            let costs = &self.costs[female];
            for (least, cost) in transfers.iter_mut().zip(costs) {
                *least = least.min(cost - costs[giver]);
            }
        }
    }

    /// The female's place among the giver's, and what passing her adds.
    fn cheapest_transfer(&self, giver: usize, taker: usize) -> (usize, f64) {
        let added = |&female: &usize| self.costs[female][taker] - self.costs[female][giver];
        let all = self.females_of[giver].iter().map(added).enumerate();
        all.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}
