package halltest

import "fmt"

// LargeService is the type of one of Large's services. The first has the prefix AA.
func LargeService(i int) string { return fmt.Sprintf("PERMITS_AND_LICENCES_OF_KIND_%02d", i) }

// Large lays out a government hall in which every window serves every service, which makes its board large:
// over 32 KB with 30 services and 40 windows, and over 128 KB with 50 and 100.
func Large(services, windows int) M {
	var types []string
	var allServices, allWindows []M
	for i := range services {
		types = append(types, LargeService(i))
		allServices = append(allServices, M{"serviceType": LargeService(i), "prefix": string([]rune{'A' + rune(i/26), 'A' + rune(i%26)})})
	}
	for i := range windows {
		allWindows = append(allWindows, M{"windowId": i + 1, "serviceTypes": types})
	}
	return M{"services": allServices, "windows": allWindows}
}
