package ecs_test

import (
	"fmt"

	"github.com/koder-dev/koder-audit/examples/ecs"
)

func ExampleObserve() {
	var world ecs.World
	names := ecs.NewColumn[string](&world)
	cancel := ecs.Observe(&world, func() int { return len(names) })(func(count int) { fmt.Println(count) })
	names[world.Spawn()] = "first"
	world.Commit()
	cancel()
	world.Commit()
	// Output:
	// 0
	// 1
}

func ExampleSchedule() {
	fmt.Println(ecs.Schedule(map[string]ecs.System{"draw": {After: []string{"move"}}, "move": {}, "age": {}}))
	fmt.Println(ecs.Schedule(map[string]ecs.System{"a": {After: []string{"b"}}, "b": {After: []string{"a"}}}))
	// Output:
	// [[age move] [draw]] <nil>
	// [] systems [a b] wait for each other, or for one that does not exist
}
