<script setup>
import {onBeforeUnmount, onMounted, ref, shallowRef} from "vue";
import {attachSearch} from "imesim";
import {partsOf, search} from "./stations.js";

const props = defineProps({popular: {type: Array, default: () => []}});
const emit = defineEmits(["submit"]);

const field = ref(null);
// v-model is silent while text is marked, so it only holds the text. attachSearch does the searching.
const text = ref("");
const rows = shallowRef([]);
const isLoading = ref(false);
const hasFailed = ref(false);
let attached;

onMounted(() => {
  attached = attachSearch(field.value, {
    search,
    show(found, answered) {
      rows.value = found.slice(0, 10).map((row) => partsOf(row, answered));
      hasFailed.value = false;
    },
    emptyRows: () => props.popular,
    loading: (value) => { isLoading.value = value; },
    error: () => { hasFailed.value = true; },
    submit: (typed) => emit("submit", typed),
    escape: clear,
  });
});
onBeforeUnmount(() => attached.detach());

function clear() {
  text.value = "";
  attached.refresh();
}
</script>

<template>
  <div role="search">
    <label>駅名 <input id="search" ref="field" v-model="text" autocomplete="off"></label>
    <button type="button" @click="clear">消去</button>
    <p v-if="hasFailed" role="alert">検索できませんでした。</p>
    <ul id="rows" :aria-busy="isLoading">
      <li v-for="(parts, index) in rows" :key="index">
        <component :is="part.isMatch ? 'mark' : 'span'" v-for="(part, at) in parts" :key="at">{{ part.text }}</component>
      </li>
    </ul>
  </div>
</template>
