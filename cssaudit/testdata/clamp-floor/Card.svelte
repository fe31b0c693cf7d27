<script>
  let size = $state("<div style='width: max(170px, 30vw)'>");
</script>

{#if a<b && /'/.test(name)}
  <button onclick={() => { count > 1 ? say("}>") : 0 }} style="width: max(170px, 30vw)">It's</button> <!-- want fault@64 "button[style]" -->
{/if}
<div style="width: max({least}px, 30vw)"></div> <!-- want undecided "fills in the value" -->
<div style={styles}></div> <!-- want undecided "a template fills in" -->
<div style:width|important="max(170px, 30vw)"></div> <!-- want fault@12 "170 px" -->
<div style:color={ink} style:width></div> <!-- want undecided "a script computes" -->
<Shape --passed="10px" />

<style>
  :global(.card) { width: max(170px, 30vw); } /* want fault@20 ":global(.card)" */
  .passed { width: max(var(--passed, 170px), 30vw); } /* want undecided "--passed" */
</style>
