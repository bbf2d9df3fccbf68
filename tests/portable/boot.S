// A boot sector that enters long mode with AVX-512 switched on, and calls `start`. The emulator
// has already put the program in memory.
        .equ TABLES, 0x1000             // three pages, which map the first gigabyte to itself
        .equ STACK, 0x2000000
        .equ CODE, 8
        .equ DATA, 16

        .section .boot, "ax"
        .code16
        .globl boot
boot:   cli
        cld
        xor %ax, %ax
        mov %ax, %ds
        mov %ax, %es
        mov $2, %al                     // address line 20
        out %al, $0x92

        mov $TABLES, %di
        mov $3 * 4096, %cx
        xor %al, %al
        rep stosb
        movl $TABLES + 0x1003, TABLES
        movl $TABLES + 0x2003, TABLES + 0x1000
        mov $TABLES + 0x2000, %di
        mov $0x83, %eax                 // a writable page of 2 MB
1:      mov %eax, (%di)
        add $0x200000, %eax
        add $8, %di
        cmp $TABLES + 0x3000, %di
        jne 1b
        mov $TABLES, %eax
        mov %eax, %cr3

        mov $0x40620, %eax              // OSXSAVE, OSXMMEXCPT, OSFXSR, PAE
        mov %eax, %cr4
        mov $0xC0000080, %ecx           // EFER
        rdmsr
        or $0x100, %eax                 // long mode
        wrmsr
        lgdt segments_pointer
        mov $0x80000023, %eax           // paging, native floating point, protection
        mov %eax, %cr0
        ljmp $CODE, $2f

        .code64
2:      mov $DATA, %eax
        mov %eax, %ds
        mov %eax, %es
        mov %eax, %ss
        mov $STACK, %esp
        xor %ecx, %ecx
        xor %edx, %edx
        mov $0xE7, %eax                 // x87, SSE, AVX, mask and ZMM registers
        xsetbv
        fninit
        movw $0x0B0F, 0                 // ud2, for a call to a function that was not linked
        call start

segments:
        .quad 0, 0x00209A0000000000, 0x0000920000000000
segments_pointer:
        .word 3 * 8 - 1
        .long segments

        .org 510
        .word 0xAA55
        .section .note.GNU-stack, "", @progbits
