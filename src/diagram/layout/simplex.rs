//! The network simplex method, which chooses both the layers and the places within them.
//!
//! Gansner, Koutsofios, North and Vo (1993), "A technique for drawing directed graphs".

/// `head` stands at least `length` after `tail`, and each unit between them costs `weight`.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub tail: usize,
    pub head: usize,
    pub length: i64,
    pub weight: i64,
}

pub struct Solution {
    pub values: Vec<i64>,
    /// The constraints that every cheapest solution meets with nothing to spare.
    pub binding: Vec<Constraint>,
}

/// The cheapest values of `count` variables, none below 0. The constraints must form no cycle.
pub fn solve(count: usize, constraints: &[Constraint]) -> Solution {
    let root = count;
    let from_root = (0..count).map(|head| Constraint { tail: root, head, length: 0, weight: 0 });
    let arcs: Vec<Constraint> = from_root.chain(constraints.iter().copied()).collect();
    let mut supply = vec![0; count + 1];
    for arc in &arcs {
        supply[arc.head] += arc.weight;
        supply[arc.tail] -= arc.weight;
    }
    let (mut values, mut tree) = longest_paths(count, &arcs);
    let mut walk = Walk::of(&tree, &arcs, &supply);
    // Degenerate pivots could go round for ever, and every step leaves a feasible solution.
    for _ in 0..10 * arcs.len() {
        let Some(leaving) = (0..count).filter(|node| walk.flow[*node] < 0).min_by_key(|node| walk.flow[*node]) else {
            break;
        };
        let below = |node: usize| walk.is_below(node, leaving);
        let points_down = arcs[tree[walk.arc[leaving]]].head == leaving;
        let slack = |arc: &Constraint| values[arc.head] - values[arc.tail] - arc.length;
        let opposes = |arc: &Constraint| below(arc.tail) == points_down && below(arc.head) != points_down;
        let Some(entering) = (0..arcs.len()).filter(|at| opposes(&arcs[*at])).min_by_key(|at| slack(&arcs[*at])) else {
            break;
        };
        let shift = if points_down { slack(&arcs[entering]) } else { -slack(&arcs[entering]) };
        (0..count).filter(|node| below(*node)).for_each(|node| values[node] += shift);
        tree[walk.arc[leaving]] = entering;
        walk = Walk::of(&tree, &arcs, &supply);
    }
    values.truncate(count);
    let binding = (0..count).filter(|node| walk.flow[*node] > 0).map(|node| arcs[tree[walk.arc[node]]]).collect();
    Solution { values, binding }
}

/// The least feasible values, and the arc that decides each.
fn longest_paths(count: usize, arcs: &[Constraint]) -> (Vec<i64>, Vec<usize>) {
    let (mut leaving, mut waiting) = (vec![Vec::new(); count + 1], vec![0; count + 1]);
    for (at, arc) in arcs.iter().enumerate() {
        leaving[arc.tail].push(at);
        waiting[arc.head] += 1;
    }
    let (mut values, mut tree, mut ready) = (vec![0; count + 1], Vec::from_iter(0..count), vec![count]);
    while let Some(tail) = ready.pop() {
        for &at in &leaving[tail] {
            let Constraint { head, length, .. } = arcs[at];
            if values[tail] + length >= values[head] {
                (values[head], tree[head]) = (values[tail] + length, at);
            }
            waiting[head] -= 1;
            ready.extend((waiting[head] == 0).then_some(head));
        }
    }
    (values, tree)
}

/// The spanning tree, hung from the root. Each list has an entry for every node.
struct Walk {
    /// The place in the tree of the arc to its parent.
    arc: Vec<usize>,
    /// The cut value of that arc.
    flow: Vec<i64>,
    /// Its place in preorder, and the size of its subtree.
    first: Vec<usize>,
    size: Vec<usize>,
}

impl Walk {
    fn of(tree: &[usize], arcs: &[Constraint], supply: &[i64]) -> Self {
        let (root, count) = (tree.len(), tree.len() + 1);
        // Linked lists of the arcs at each node: an arc's two ends are entries `2 * at` and `2 * at + 1`.
        let (mut latest, mut earlier) = (vec![None; count], Vec::with_capacity(2 * count));
        for &arc in tree {
            for end in [arcs[arc].tail, arcs[arc].head] {
                earlier.push(latest[end].replace(earlier.len()));
            }
        }
        let mut walk =
            Self { arc: vec![usize::MAX; count], flow: supply.to_vec(), first: vec![0; count], size: vec![1; count] };
        let other = |at: usize, node: usize| arcs[tree[at]].tail + arcs[tree[at]].head - node;
        let (mut order, mut stack) = (Vec::with_capacity(count), vec![root]);
        while let Some(node) = stack.pop() {
            walk.first[node] = order.len();
            order.push(node);
            for at in std::iter::successors(latest[node], |entry: &usize| earlier[*entry]).map(|entry| entry / 2) {
                if at != walk.arc[node] {
                    walk.arc[other(at, node)] = at;
                    stack.push(other(at, node));
                }
            }
        }
        for &node in order[1..].iter().rev() {
            let parent = other(walk.arc[node], node);
            walk.size[parent] += walk.size[node];
            walk.flow[parent] += walk.flow[node];
            if arcs[tree[walk.arc[node]]].tail == node {
                walk.flow[node] *= -1;
            }
        }
        walk
    }

    fn is_below(&self, node: usize, top: usize) -> bool {
        (self.first[top]..self.first[top] + self.size[top]).contains(&self.first[node])
    }
}

/// Disjoint sets, each known by one of its members.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}
