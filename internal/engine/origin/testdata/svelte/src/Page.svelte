<script>
  import Card from "./Card.svelte";
  const big = 1 < 2;
</script>

<main>
  <h1 class:big>It's a page</h1>
  <Card title="First"
    class="w-96">
    <p>Handed down</p>
  </Card>
  <Card title="Second" />
</main>
