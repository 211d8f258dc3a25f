import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';

const state = reactive({ name: 'old', lazy: '', age: 0, tags: [], size: 's' });
window.model = () => state;

createApp({
  setup: () => ({ state }),
  template: `<label>Name <input v-model="state.name"></label>
    <label>Nickname <input v-model.lazy="state.lazy"></label>
    <label>Age <input type="number" v-model.number="state.age"></label>
    <label><input type="checkbox" value="new" v-model="state.tags">New</label>
    <label>Size <select v-model="state.size"><option value="s">Small</option><option value="l">Large</option></select></label>`,
}).mount('#app');
