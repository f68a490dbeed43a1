package filter

import (
	"strings"
	"testing"
)

func TestEachLanguageKnowsItsTestFiles(t *testing.T) {
	const tests = `
		pool_test.go test/helpers.go testdata/pool.go
		test_pool.py pool_test.py shop/tests.py shop/conftest.py integration_tests/pool.py
		pool.spec.ts src/pool.test.tsx pool_test.js spec/poolSpec.js cypress/support/login.ts Pool.spec.vue
		src/Shop.Tests/CashFacts.cs Shop.UnitTests/Cash.cs Shop.Specs/Cash.cs PoolTests.cs
		app/src/androidTest/java/Login.kt lib/src/commonTest/kotlin/Pool.kt src/testFixtures/java/Pools.java
		src/test/java/Pools.java PoolIT.java PoolSpec.scala src/test/resources/project/src/main/java/Pool.java
		spec/models/pool.rb spec/lib/pool_spec.rb engines/shop/spec/support/login.rb spec/cases.yml
		ShopUITests/Login.swift ShopTests/Login.m pool_unittest.cc test-pool.c
		integration_test/app.dart tests/Feature/Login.php spec/PoolSpec.php tests/pool.rs pool_spec.lua`
	const product = `
		pod_spec.go speedTest.go test_runner.go conftest.go spec/pod.go internal/spec/pod.go
		test.py contest.py openapi_spec.py api/spec/schema.py testimonials.py
		openapi-spec.ts SpeedTest.tsx TestPage.vue src/spec/schema.ts src/spec/schema.json
		src/main/java/shop/spec/Pod.java src/main/java/shop/test/Probe.java src/main/kotlin/PodSpec.kt
		src/main/java/SpeedTest.java PodSpec.java Testimonial.java EDIT.java Latest/Pool.cs PodSpec.cs
		lib/pod_spec.rb lib/shop/test/probe.rb app/models/spec/pod.rb Sources/Shop/SpeedTest.swift
		lib/speed_test.dart app/Spec/Pod.php src/pod_spec.rs pod_spec.c`
	for want, files := range map[bool]string{true: tests, false: product} {
		for file := range strings.FieldsSeq(files) {
			if got := IsTest(file, "function", "open"); got != want {
				t.Errorf("%s is a test: %v", file, got)
			}
		}
	}
}

func TestTestsAmongOtherCode(t *testing.T) {
	for _, c := range []struct {
		file, kind, symbol string
		want               bool
	}{
		{"pool.rs", "module", "tests", true},
		{"pool.rs", "function", "tests.fixture", true},
		{"pool.rs", "function", "test.fixture", true},
		{"pool.rs", "test", "takes_one", true},
		{"pool.rs", "method", "Pool.test", false},
		{"pool.py", "function", "tests.takes", false},
	} {
		if got := IsTest(c.file, c.kind, c.symbol); got != c.want {
			t.Errorf("the %s %s in %s is a test: %v", c.kind, c.symbol, c.file, got)
		}
	}
}
