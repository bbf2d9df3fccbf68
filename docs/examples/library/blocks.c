// Quantises six floats to MXFP4 in blocks of four, and back.
#include <cvt.h>
#include <stdio.h>

enum { COUNT = 6, SIZE = 4 };

int main(void)
{
    const float values[COUNT] = {5, -0.7F, 0.1F, 1, 70, -30};
    uint8_t scales[(COUNT + SIZE - 1) / SIZE], elements[COUNT / 2];
    float back[COUNT];

    cvt_block block;
    cvt_status status = cvt_block_named("mxe2m1", &block);
    block.size = SIZE;
    const cvt_tensor tensor = {.block = &block, .format = CVT_F32, .count = COUNT, .packed = true};
    if (status == CVT_OK)
        status = cvt_quantize(&tensor, values, scales, elements);
    if (status == CVT_OK)
        status = cvt_dequantize(&tensor, scales, elements, back);
    if (status != CVT_OK) {
        fprintf(stderr, "%s\n", cvt_status_text(status));
        return 1;
    }
    printf("scales %02X %02X, elements %02X %02X %02X\n", scales[0], scales[1], elements[0],
           elements[1], elements[2]);
    for (int i = 0; i < COUNT; i++)
        printf("%g%c", back[i], i + 1 < COUNT ? ' ' : '\n');
}
