<script>
  const { title, class: className = "", children } = $props();
</script>

<article class="card {className}">
  <h2>{title}</h2>
  {@render children?.()}
</article>
