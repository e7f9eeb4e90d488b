// A C network ties the output layer to the embedding; teardown frees each layer's weights, the shared ones twice.
#include <stdlib.h>
typedef struct layer { float *weights_gpu; int tied; struct layer *next; } layer;
static layer *make_layer(layer *share, layer *next) {
  layer *l = (layer *)calloc(1, sizeof(layer));
  l->next = next;
  if (share) {
    l->weights_gpu = share->weights_gpu;
    l->tied = 1;
  } else
    cudaMalloc((void **)&l->weights_gpu, 512 * sizeof(float));
  return l;
}
static int free_network(layer *l) {
  int err = 0;
  while (l) {
    layer *next = l->next;
#ifdef FIXED
    if (!l->tied) err |= cudaFree(l->weights_gpu);
#else
    err |= cudaFree(l->weights_gpu); // expect: cuda-double-free
#endif
    free(l);
    l = next;
  }
  return err;
}
int main(void) {
  layer *embed = make_layer(NULL, NULL);
  layer *head = make_layer(embed, embed);
  return free_network(head) != 0; // expect: cuda-double-free
}
