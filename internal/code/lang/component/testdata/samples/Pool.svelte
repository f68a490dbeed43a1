<script context="module">
  export const limit = 3
</script>

<!-- <script>function unused() {}</script> -->
<script>
  export let items = []

  function take() {
    return items.pop() // EDIT
  }
</script>

<button on:click={take}>Take</button>
