use super::*;

/// Sends all of Red to `goal`, and checks that each gets to a place of its own in time.
fn assert_all_arrive(table: &mut Table, goal: Command, rounds: u32) {
    table.tell_all(goal);
    let goals: BTreeMap<_, _> =
        table.queues.iter().filter_map(|(&id, queue)| Some((id, *queue.path.back()?))).collect();
    assert_eq!(goals.values().collect::<BTreeSet<_>>().len(), table.army(RED).len());
    table.play(rounds);
    for (id, goal) in goals {
        let name = table.rules().name(id);
        assert_eq!(table.at(name), goal.into(), "{name} in {}", table.picture());
    }
}

#[test]
fn a_column_marches_as_one_chain() {
    let mut table = Table::new("ABC...#z");
    table.tell_all(walk(5, 0));
    table.play(3);
    assert_eq!(table.picture(), "...ABC#z");
    assert!(table.queues.values().all(OrderQueue::is_empty));
}

#[test]
fn a_group_keeps_its_formation() {
    let mut table = Table::new("AB....#z CD....#. ......#. ......#.");
    table.tell_all(walk(5, 3));
    table.play(6);
    assert_eq!(table.picture(), "......#z ......#. ....AB#. ....CD#.");
}

#[test]
fn a_group_passes_a_gap_of_one_cell_wherever_it_is_sent() {
    let picture = "ABC.#.....#z DEF.......#. GHI.#.....#. ....#.....#.";
    for x in 5..10 {
        for y in 0..4 {
            assert_all_arrive(&mut Table::new(picture), walk(x, y), 35);
        }
    }
}

#[test]
fn an_army_forms_up_again_among_obstacles() {
    assert_all_arrive(&mut Table::of(files::load("legions").unwrap()), walk(15, 16), 20);
}

#[test]
fn a_group_fills_a_dead_end() {
    assert_all_arrive(&mut Table::new("AB.#####z CD.....#. ...#####."), walk(6, 1), 20);
}

#[test]
fn a_walker_goes_round_a_line_of_friends_that_stay() {
    let mut table = Table::new("..B..#z ..C..#. A.D..#. ..E..#. ..F..#. .....#.");
    table.tell("A", walk(4, 2));
    table.play(10);
    assert_eq!(table.picture(), "..B..#z ..C..#. ..D.A#. ..E..#. ..F..#. .....#.");
}

#[test]
fn a_walker_with_no_way_waits_and_defends_itself() {
    let mut table = Table::new("AB.. z###");
    table.tell("A", walk(3, 0));
    table.play(2);
    assert_eq!((table.picture().as_str(), table.hp("z")), ("AB.. z###", 98));
    assert_eq!(table.queue("A").path.len(), 3);
}

#[test]
fn two_whose_ways_cross_take_turns() {
    let mut table = Table::new("#A##z B..#. #.##.");
    table.tell("A", walk(1, 2));
    table.tell("B", walk(2, 1));
    table.play(3);
    assert_eq!(table.picture(), "#.##z ..B#. #A##.");
}

#[test]
fn friends_ordered_onto_each_others_cells_swap() {
    let mut table = Table::new("AB#z ..#.");
    table.tell("A", walk(1, 0));
    table.tell("B", walk(0, 0));
    table.play(1);
    assert_eq!(table.picture(), "BA#z ..#.");
}

#[test]
fn a_step_onto_a_friend_who_stays_is_a_swap_and_onto_one_who_leaves_a_chain() {
    let mut table = Table::new("AB...z");
    table.tell("A", walk(1, 0));
    table.play(1);
    assert_eq!(table.picture(), "BA...z");
    table.tell("A", table.attack_on("z"));
    table.tell("B", walk(1, 0));
    table.play(1);
    assert_eq!(table.picture(), ".BA..z");
}

#[test]
fn a_file_waits_behind_a_fight_and_takes_no_long_way_round() {
    let mut table = Table::new("ABz.. .###. .###. .###. .....");
    table.tell("A", walk(4, 0));
    table.play(2);
    assert_eq!(table.at("A"), (0, 0));
}

#[test]
fn a_single_step_onto_an_enemy_is_taken_literally() {
    let mut table = Table::new("Az ..");
    table.tell("A", walk(1, 0));
    assert!(table.orders().iter().all(|order| order.step.is_some()));
}

#[test]
fn a_command_is_refused_only_if_nobody_can_obey() {
    let mut table = Table::with("AT..#z", &[("T", "hp: 5, moves: false")]);
    let (both, tower) = (table.army(RED), [table.id("T")]);
    assert!(table.try_command(&both, walk(3, 0)).is_ok());
    assert!(table.try_command(&tower, walk(3, 0)).unwrap_err().to_string().contains("cannot move"));
    assert!(table.try_command(&both, walk(5, 0)).unwrap_err().to_string().contains("no way"));
    let refusal = table.try_command(&tower, table.attack_on("z")).unwrap_err();
    assert!(refusal.to_string().contains("no melee weapon"));
}
