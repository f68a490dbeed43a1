//go:build ignore

// This library makes the process that preloads it see a processor that has AVX2 and nothing newer. ONNX Runtime has no
// setting for that: it chooses its kernels by what the instruction CPUID says. Linux on x86 lets a process have that
// instruction trap, and the handler here answers in its place, without the bits of AVX-512, VNNI and AMX.
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

static long allow_cpuid(int allowed) {
	return syscall(SYS_arch_prctl, ARCH_SET_CPUID, allowed);
}

static void answer_cpuid(int number, siginfo_t *info, void *context) {
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	const char cpuid[] = {0x0F, (char)0xA2};
	if (info->si_code != SI_KERNEL || memcmp((void *)registers[REG_RIP], cpuid, sizeof cpuid) != 0) {
		signal(number, SIG_DFL); // This is a real fault. It will happen again, and end the process.
		return;
	}
	unsigned leaf = registers[REG_RAX], subleaf = registers[REG_RCX];
	unsigned a, b, c, d;
	allow_cpuid(1);
	__cpuid_count(leaf, subleaf, a, b, c, d);
	allow_cpuid(0);

	// Leaf 7 lists the newer instructions. All that is left of it is what Haswell had.
	if (leaf == 7) {
		const unsigned fast_string_copies = 1 << 9;
		b &= subleaf == 0 ? bit_BMI | bit_AVX2 | bit_BMI2 | fast_string_copies : 0;
		a = c = d = 0;
	}
	registers[REG_RAX] = a;
	registers[REG_RBX] = b;
	registers[REG_RCX] = c;
	registers[REG_RDX] = d;
	registers[REG_RIP] += sizeof cpuid;
}

__attribute__((constructor)) static void trap_cpuid(void) {
	struct sigaction action = {.sa_sigaction = answer_cpuid, .sa_flags = SA_SIGINFO};
	if (sigaction(SIGSEGV, &action, NULL) != 0 || allow_cpuid(0) != 0) {
		perror("this system cannot trap CPUID");
		_exit(1);
	}
}
