// SmeltFeedback. The scratch words hold how many primitives of each stream this draw writes.
struct smelt_feedback {
    uint size[4], offset[4], generated[4], written[4], scratch[4];
};
